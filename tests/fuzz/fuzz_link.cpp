#include "platform/errors.h"
#include "require.h"
#include "scene/link.h"

// Whatever is read as a link names no file outside the site, and can be written and read again.

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace pinhole;
  Link link;
  try {
    link = parseLink({reinterpret_cast<const char*>(data), size});
  } catch (const InputError&) {
    return 0;
  }
  const auto within = [](const Source& source) {
    require(
        source.name.starts_with(kPackedPrefix) ||
            (source.name[0] != '/' && source.name.find("://") == std::string::npos && !source.name.starts_with("../")),
        "files lie within the site");
    return source.name;
  };
  for (const std::string& file : link.files) within({Source::Kind::model, file});
  mapSources(link.set, within);
  if (link.document) mapSources(*link.document, within);
  const Link again = parseLink(formatLink(link));
  require(again.lesson == link.lesson && again.files == link.files && again.step == link.step &&
              again.set.size() == link.set.size(),
          "a link survives writing");
  try {
    const Scene scene = patched(defaultDocument().base, link.set);
    Step step{.caption = "{objects.1.steps.0.angle}", .controls = {"lights.0.color"}};
    Renumbering(Renumbering::idsBefore(link.moved, scene), scene).applyToWords(step);
  } catch (const BadValue&) {
    return 0;
  }
  return 0;
}
