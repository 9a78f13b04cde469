# Script: writes the bytes of INPUT to OUTPUT as the C++ array SYMBOL, with its length in SYMBOL_size.
file(READ "${INPUT}" hex HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
file(WRITE "${OUTPUT}" "extern const unsigned char ${SYMBOL}[] = {${bytes}0};\n"
                       "extern const unsigned long ${SYMBOL}_size = sizeof ${SYMBOL} - 1;\n")
