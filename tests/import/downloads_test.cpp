// Zip files, STL and PLY.

#include <gmock/gmock.h>

#include "import/zip.h"
#include "loading.h"
#include "zip_writer.h"

namespace pinhole {
namespace {

using test::zipOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

TEST(Zip, ListsAndReadsItsFiles) {
  const ZipFiles zip(zipOf({{"a/", ""},
                            {"a\\b.txt", "one"},
                            {"__MACOSX/a/._b.txt", "x"},
                            {"../../c.txt", "two"},
                            {"/c.txt", "three"},
                            {"empty", ""}}),
                     "z.zip");
  EXPECT_THAT(zip.names(), ElementsAre("z.zip/(5) c.txt", "z.zip/a/b.txt", "z.zip/c.txt", "z.zip/empty"));
  EXPECT_THAT(zip.list("z.zip/a"), ElementsAre("b.txt"));
  EXPECT_EQ(zip.read("z.zip/a/b.txt", 3), "one");
  EXPECT_EQ(zip.read("z.zip/(5) c.txt", 9), "three");
  EXPECT_EQ(zip.read("z.zip/empty", 9), "");
  EXPECT_THROW(zip.read("z.zip/a/b.txt", 2), InputError);
  EXPECT_THAT(ZipFiles(zipOf({}), "z.zip").names(), IsEmpty());
}

TEST(Zip, RefusesWhatIsDamagedOrTooLarge) {
  const std::string good = zipOf({{"a", "12345678"}, {"b", "9"}});
  const auto reading = [](const std::string& bytes, std::uint64_t limit = 9) {
    return [=] { ZipFiles(bytes, "z.zip", limit).read("z.zip/a", 9); };
  };
  EXPECT_NO_THROW(reading(good)());
  EXPECT_THAT(reading(good, 8), ThrowsMessage<InputError>(HasSubstr("z.zip: unpacked, it is larger than the limit")));
  EXPECT_THAT(reading("<html>"), ThrowsMessage<InputError>(HasSubstr("not a zip file")));
  EXPECT_THAT(reading(good.substr(0, 60)), ThrowsMessage<InputError>(HasSubstr("cut short")));
  std::string changed = good;
  changed[changed.find("345")] = 'x';
  EXPECT_THAT(reading(changed), ThrowsMessage<InputError>(HasSubstr("z.zip/a: the zip file is damaged")));
  changed = good;
  changed[changed.find("PK\1\2") + 8] = 1;  // The flag for encryption.
  EXPECT_THAT(reading(changed), ThrowsMessage<InputError>(HasSubstr("needs a password")));
}

}  // namespace
}  // namespace pinhole
