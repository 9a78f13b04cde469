#include "overlay/markup.h"

#include <algorithm>

#include "scene/caption_syntax.h"

// The Markdown of captions. formula.cpp has the LaTeX.

namespace pinhole {

namespace {

using Kind = MarkupNode::Kind;
constexpr auto kNone = std::string_view::npos;
constexpr int kDeepestSpans = 8;
/// How far ahead a span's end is sought, so that a long line of openers takes no quadratic time.
constexpr std::size_t kLongestSpan = 2000;

bool isDigit(char c) {
  return c >= '0' && c <= '9';
}

/// A span at the start of some text, and how much of the text it takes.
struct Parsed {
  MarkupNode node;
  std::size_t length;
};

/// The length of the code or formula with which the text begins, delimiters included; 0 if it begins with neither.
std::size_t verbatimLength(std::string_view text) {
  if (text.size() < 3 || text[1] == text[0]) return 0;
  if (text[0] == '`') return text.find('`', 1) + 1;
  if (text[0] != '$' || text[1] == ' ') return 0;
  for (std::size_t i = 1; i < text.size(); i += text[i] == '\\' ? 2 : 1) {
    if (text[i] != '$') continue;
    const bool isPrice = text[i - 1] == ' ' || (i + 1 < text.size() && isDigit(text[i + 1]));
    return isPrice ? 0 : i + 1;
  }
  return 0;
}

/// Where `closer` stands from `start` on, outside escapes, code and formulas.
std::size_t findCloser(std::string_view text, std::size_t start, std::string_view closer) {
  for (std::size_t i = start; i < text.size();) {
    const std::string_view rest = text.substr(i);
    if (closer[0] == ']' && rest.starts_with(closer)) return i;
    if (text[i] == closer[0] && closer[0] != ']') {
      const std::size_t run = std::min(rest.find_first_not_of(closer[0]), rest.size());
      const bool inWord = closer[0] == '_' && run < rest.size() && isLetterOrDigit(rest[run]);
      if ((run == closer.size() || run == 3) && text[i - 1] != ' ' && !inWord) return i + run - closer.size();
      i += run;
    } else {
      i += text[i] == '\\' ? 2 : std::max<std::size_t>(verbatimLength(rest), 1);
    }
  }
  return kNone;
}

class SpanParser {
 public:
  explicit SpanParser(const LiveValues& values) : values_(values) {}

  std::vector<MarkupNode> spansOf(std::string_view text, int depth = 0) const {
    std::vector<MarkupNode> spans;
    for (std::size_t i = 0; i < text.size(); ++i) {
      const bool inWord = i > 0 && isLetterOrDigit(text[i - 1]);
      if (auto span = spanAt(text.substr(i, kLongestSpan), inWord, depth)) {
        spans.push_back(std::move(span->node));
        i += span->length - 1;
        continue;
      }
      if (text[i] == '\\' && i + 1 < text.size() && kEscapable.find(text[i + 1]) != kNone) ++i;
      if (spans.empty() || spans.back().kind != Kind::text) spans.emplace_back();
      spans.back().text += text[i];
    }
    return spans;
  }

 private:
  std::optional<Parsed> spanAt(std::string_view text, bool inWord, int depth) const {
    if (const std::size_t length = verbatimLength(text); length > 0) {
      const std::string_view inner = text.substr(1, length - 2);
      if (text[0] == '$') return Parsed{parseFormula(inner, values_), length};
      return Parsed{{.kind = Kind::code, .text = std::string(inner)}, length};
    }
    if (text[0] == '{') return valueAt(text);
    if (depth >= kDeepestSpans) return std::nullopt;
    if (text[0] == '[') return linkAt(text, depth);
    if (text[0] == '*' || (text[0] == '_' && !inWord)) return emphasisAt(text, depth);
    return std::nullopt;
  }

  std::optional<Parsed> valueAt(std::string_view text) const {
    const std::size_t close = text.find_first_of("{}", 1);
    if (!values_ || close == kNone || text[close] != '}') return std::nullopt;
    const std::string name(text.substr(1, close - 1));
    const auto value = values_(name);
    if (!value) return std::nullopt;
    return Parsed{{.kind = Kind::value, .text = *value, .symbol = name}, close + 1};
  }

  std::optional<Parsed> linkAt(std::string_view text, int depth) const {
    const std::size_t middle = findCloser(text, 1, "]");
    if (middle == kNone || middle == 1 || !text.substr(middle).starts_with("](")) return std::nullopt;
    const std::size_t close = text.find(')', middle);
    if (close == kNone || close == middle + 2) return std::nullopt;
    return Parsed{{.kind = Kind::link,
                   .symbol = std::string(text.substr(middle + 2, close - middle - 2)),
                   .children = spansOf(text.substr(1, middle - 1), depth + 1)},
                  close + 1};
  }

  std::optional<Parsed> emphasisAt(std::string_view text, int depth) const {
    const std::size_t run = text.find_first_not_of(text[0]);
    if (run > 3 || text[run] == ' ') return std::nullopt;
    const std::size_t width = std::min<std::size_t>(run, 2);
    const std::size_t close = findCloser(text, run, text.substr(0, width));
    if (close == kNone) return std::nullopt;
    return Parsed{{.kind = width == 2 ? Kind::strong : Kind::emphasis,
                   .children = spansOf(text.substr(width, close - width), depth + 1)},
                  close + width};
  }

  const LiveValues& values_;
};

std::string joined(const std::vector<MarkupNode>& nodes, bool maths) {
  std::string text;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const bool besideFraction = i > 0 && nodes[i - 1].kind == Kind::fraction && nodes[i].kind != Kind::sign;
    if (maths && (spaceBefore(nodes, i) > 0 || besideFraction)) text += ' ';
    text += plainTextOf(nodes[i]);
  }
  return text;
}

std::string bracketed(const MarkupNode& node) {
  return node.kind == Kind::group && node.children.size() > 1 ? '(' + plainTextOf(node) + ')' : plainTextOf(node);
}

}  // namespace

Markup parseMarkup(std::string_view text, const LiveValues& values) {
  Markup blocks;
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (line.ends_with('\r')) line.remove_suffix(1);
    MarkupNode block{.kind = Kind::paragraph};
    if (const std::size_t marker = listMarkerLength(line); marker > 0) {
      block = {.kind = Kind::item, .text = marker == 1 ? "•" : std::string(line.substr(0, marker))};
      line.remove_prefix(marker + 1);
    }
    block.children = SpanParser(values).spansOf(line);
    blocks.push_back(std::move(block));
  }
  return blocks;
}

std::string plainTextOf(const MarkupNode& node) {
  const auto& parts = node.children;
  switch (node.kind) {
    case Kind::item: return node.text + ' ' + joined(parts, false);
    case Kind::formula:
    case Kind::group: return joined(parts, true);
    case Kind::space: return " ";
    case Kind::fraction: return bracketed(parts[0]) + '/' + bracketed(parts[1]);
    case Kind::root: return "√" + bracketed(parts[0]);
    case Kind::accent: return plainTextOf(parts[0]) + node.text;
    case Kind::scripts: {
      const std::string below = bracketed(parts[1]);
      const std::string above = bracketed(parts[2]);
      return plainTextOf(parts[0]) + (below.empty() ? "" : '_' + below) + (above.empty() ? "" : '^' + above);
    }
    default: return node.text + joined(parts, false);
  }
}

std::string plainTextOf(const Markup& markup) {
  std::string text;
  for (const MarkupNode& block : markup) text += (&block == markup.data() ? "" : "\n") + plainTextOf(block);
  return text;
}

std::string withMinusSigns(std::string_view text) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool ofExponent = i > 1 && text[i - 1] == 'e' && isDigit(text[i - 2]);
    const bool starts = i == 0 || !isLetterOrDigit(text[i - 1]) || ofExponent;
    const bool isSign = text[i] == '-' && starts && i + 1 < text.size() && isDigit(text[i + 1]);
    result += isSign ? "−" : text.substr(i, 1);
  }
  return result;
}

std::string_view firstCharacterOf(std::string_view text) {
  std::size_t length = 1;
  while (length < text.size() && (static_cast<unsigned char>(text[length]) & 0xc0) == 0x80) ++length;
  return text.substr(0, length);
}

}  // namespace pinhole
