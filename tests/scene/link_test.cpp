// Links as stored data, and as strangers' input.

#include "scene/link.h"

#include "scene/checks.h"

namespace pinhole {
namespace {

std::string errorOf(const std::string& fragment) {
  return messageOf([&] { parseLink(fragment); });
}

TEST(Links, CanBeWrittenByHand) {
  EXPECT_EQ(parseLink("lesson=viewing&step=3&answer"), (Link{.lesson = "viewing", .step = 3, .answered = true}));
  const Link link = parseLink("open=models/my%20house.obj&set=camera.fovy=90/4");
  EXPECT_THAT(link.files, ElementsAre("models/my house.obj"));
  EXPECT_EQ(link.set, (Patch{{"camera.fovy", Vec4(22.5, 0, 0, 0)}}));
}

TEST(Links, OfFormat2KeepOpening) {
  // Python's zlib and base64 made these from {"pinhole":2,"title":"T","camera.fovy":20} and &set=ambient=1,0,1.
  const Link link = parseLink(
      "whole&scene=eJyrVirIzMvIz0lVsjLSUSrJLAGxlEKUdJSSE3NTixL10vLLKoFyBrUAJGsNYw&changes="
      "eJxTK04tsU3MTcpMzSuxNdQx0DEEADuBBbc&v=2");
  EXPECT_EQ(link.document.value().title, "T");
  EXPECT_EQ(patched(link.document->base, link.set), sceneWith("camera.fovy=20; ambient=1,0,1"));
}

TEST(Links, HoldAnyText) {
  Dice dice;
  for (int round = 0; round < 50; ++round) {
    std::string text = "x";
    for (int i = dice.below(400); i > 0; --i) text += static_cast<char>(1 + dice.below(round % 2 == 0 ? 255 : 40));
    const Link link{.lesson = "vertex",
                    .step = 2,
                    .set = {{"shaders.phong.frag", text}, {"objects.0.name", text}},
                    .moved = {{"objects", {-1, 0, 1}}}};
    const std::string fragment = formatLink(link);
    ASSERT_EQ(fragment.find_first_of(" \"<>#()'\n"), std::string::npos);
    ASSERT_EQ(parseLink(fragment), link);
  }
}

TEST(Links, OneThatIsCutShortIsNeverTakenForAnother) {
  for (const Link& link :
       {Link{.lesson = "vertex", .step = 12, .set = parsePatch("camera.fovy=125")},
        Link{.document = Document{.title = "A long enough title"}, .set = parsePatch("ambient=1,1,1")}}) {
    const std::string fragment = formatLink(link);
    for (std::size_t length = 1; length < fragment.size(); ++length) {
      EXPECT_THAT(errorOf(fragment.substr(0, length)), StartsWith("the link: ")) << fragment.substr(0, length);
    }
  }
}

TEST(Links, AreRefusedWithTheCause) {
  EXPECT_THAT(errorOf("v=3&new=1"), HasSubstr("newer Pinhole"));
  EXPECT_THAT(errorOf("step=%zz"), HasSubstr("damaged"));
  EXPECT_THAT(errorOf("set=camera.fovy=999"), HasSubstr("camera.fovy"));
  EXPECT_THAT(errorOf(formatLink({.document = Document{.title = std::string(3'000'000, 'a')}})), HasSubstr("2 MB"));
  for (const std::string name : {"/etc/a.obj", "../a.obj", "a/../../b.obj", "//host/a.obj", "https://host/a.obj",
                                 "a%5C..%5Cb.obj", "%252e%252e/a.obj"}) {
    EXPECT_THAT(errorOf("open=" + name), HasSubstr("not a file beside this page")) << name;
    EXPECT_THAT(errorOf("set=objects.0.model=" + name), HasSubstr("not a file beside this page")) << name;
    EXPECT_THAT(errorOf("set=compare.variants.0.set=objects.0.material.texture=" + name),
                HasSubstr("not a file beside"))
        << name;
  }
  EXPECT_THAT(errorOf(formatLink({.document = Document{.font = "../f.ttf"}})),
              HasSubstr("not a file beside this page"));
}

}  // namespace
}  // namespace pinhole
