#include <gmock/gmock.h>

#include "app/driver.h"
#include "scene/document_json.h"

// Nothing lost and nothing leaked: saving, restoring, cancelling and exporting in the running application.

namespace pinhole::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using ui::Purpose;

constexpr const char* kTriangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";
constexpr const char* kScene = R"({"pinhole": 2, "objects": [{}]})";

std::string textOf(const std::string& file) {
  return readText(diskStorage(), file);
}

std::string redPng() {
  return encodePng({1, 1, {255, 0, 0, 255}}, false);
}

void choose(Driver& d, Purpose purpose, const std::string& file) {
  d.app->choose(purpose, {file});
  d.settle();
}

/// The names of the files inside an exported scene, without their folders, and then all their bytes.
std::string insideOf(const std::string& file) {
  std::string names;
  std::string bytes;
  for (const auto& [name, contents] : parseDocument(textOf(file), file).document.files) {
    names += lastPart(name) + ' ';
    bytes += *contents;
  }
  return names + '\n' + bytes;
}

/// Leaves an autosave in the folder, with fovy at 17.
void crashWith(const Folder& folder, const std::string& file) {
  Driver d({file}, "", {1100, 900}, folder / "state");
  d.enter("camera.fovy", "17");
  d.wait(1);
  d.wait(1);
}

void expectSaveAsksFirst(Driver& d, const std::string& file) {
  const std::string theirs = textOf(file);
  d.control('s');
  EXPECT_EQ(textOf(file), theirs);
  d.click("Cancel");
  EXPECT_EQ(textOf(file), theirs);
  d.control('s');
  d.click("Replace it");
  EXPECT_THAT(textOf(file), HasSubstr("\"fovy\": 17"));
  d.enter("camera.fovy", "18");
  d.control('s');
  EXPECT_THAT(textOf(file), HasSubstr("\"fovy\": 18")) << "its own save is no change on disk";
}

TEST(Saving, AsksBeforeReplacingAnotherWindowsWork) {
  const Folder folder;
  const std::string file = folder.write("s.json", kScene);
  Driver d({file});
  d.enter("camera.fovy", "17");
  folder.write("s.json", R"({"pinhole": 2, "title": "theirs"})");
  expectSaveAsksFirst(d, file);
}

TEST(Saving, AsksAfterARestore) {
  const Folder folder;
  const std::string file = folder.write("s.json", kScene);
  crashWith(folder, file);
  folder.write("s.json", R"({"pinhole": 2, "title": "later"})");
  Driver d({}, "", {1100, 900}, folder / "state");
  EXPECT_THAT(d.workspace().status.recoverable, testing::StartsWith("s.json, at 20"));
  d.click("Restore it");
  expectSaveAsksFirst(d, file);
}

TEST(Saving, AsksAfterUndoingAnOpen) {
  const Folder folder;
  const std::string file = folder.write("s.json", kScene);
  Driver d({file});
  choose(d, Purpose::open, folder.write("m.obj", kTriangle));
  folder.write("s.json", R"({"pinhole": 2, "title": "later"})");
  d.control('z');
  EXPECT_FALSE(d.editor().unsaved());
  d.enter("camera.fovy", "17");
  expectSaveAsksFirst(d, file);
}

TEST(Saving, SweepsWhatAKilledRunLeftAndLeavesNothingItself) {
  const Folder folder;
  const std::string stale = folder.write(".pinhole-1.tmp", "half");
  std::filesystem::last_write_time(stale, std::filesystem::file_time_type::clock::now() - std::chrono::hours(1));
  Driver d;
  choose(d, Purpose::save, folder / "s.json");
  EXPECT_THAT(diskStorage().list(folder / ""), testing::ElementsAre("s.json"));
}

TEST(Saving, KeepsPathsThatLeaveALinkedFolder) {
  const Folder folder;
  folder.write("course/models/m.obj", kTriangle);
  folder.write("course/week 1/s.json", R"({"objects": [{"model": "../models/m.obj"}]})");
  std::filesystem::create_directory_symlink(folder / "course/week 1", folder / "link");
  Driver d({folder / "link/s.json"});
  EXPECT_EQ(d.app->views().frame->instances.size(), 1U) << d.said();
  d.enter("camera.fovy", "17");
  d.control('s');
  EXPECT_THAT(textOf(folder / "course/week 1/s.json"), AllOf(HasSubstr("17"), HasSubstr("\"../models/m.obj\"")));
}

TEST(Saving, LookingIsNotEditing) {
  const Folder folder;
  Driver d({folder.write("m.obj", kTriangle)});
  const Vec3 eye = d.scene().camera.eye.value();
  for (const std::size_t view : {0, 1}) {
    const Vec2 middle = d.view(view).rect.corner() + d.view(view).rect.size() / 2.0;
    d.drag(middle + Vec2(90, 200), middle + Vec2(30, 180));
    d.send({{EventType::wheel, {0, 1}}});
    d.clickAt(middle);
  }
  d.click("World");
  d.press(keyOf('f'));
  EXPECT_NE(d.scene().camera.eye, eye);
  EXPECT_TRUE(d.scene().probe.show);
  EXPECT_FALSE(d.editor().unsaved());
  d.enter("camera.eye.0", "7");
  EXPECT_TRUE(d.editor().unsaved());
}

TEST(Loading, RestoringWinsOverAFileThatIsStillBeingRead) {
  const Folder folder;
  crashWith(folder, folder.write("s.json", kScene));
  Driver d({}, "", {1100, 900}, folder / "state");
  d.app->choose(Purpose::open, {folder.write("slow.obj", kTriangle)});
  d.workspace().autosave.recover(true);
  d.settle();
  EXPECT_EQ(d.scene().camera.fovy, 17);
}

TEST(Loading, ACancelledModelCanStillBeRead) {
  const Folder folder;
  Driver d({"builtin:cube"});
  d.editor().set("objects.0.model", folder.write("m.obj", kTriangle));
  d.frame(0.01);
  d.workspace().loader.cancel();
  d.app->redraw();
  d.settle();
  EXPECT_TRUE(d.app->views().frame->instances.empty());
  d.click("Read it");
  EXPECT_EQ(d.app->views().frame->instances.size(), 1U);

  // An Open that fails has cancelled it too.
  d.editor().set("objects.0.model", folder.write("n.obj", kTriangle));
  d.frame(0.01);
  d.workspace().loader.open({{folder / "missing.obj"}}, {});
  d.settle();
  EXPECT_EQ(d.app->views().frame->instances.size(), 1U);
}

TEST(Loading, AModelPastTheLimitsOfANumberIsShown) {
  const Folder folder;
  Driver d;
  choose(d, Purpose::open, folder.write("huge.obj", "v 0 0 0\nv 1e13 0 0\nv 0 1e13 0\nf 1 2 3\n"));
  EXPECT_EQ(lastPart(d.scene().objects.at(0).model), "huge.obj");
  EXPECT_EQ(d.workspace().status.problem, "");
  EXPECT_EQ(d.app->views().frame->instances.at(0).mesh().triangleCount(), 1U);
  EXPECT_NO_THROW(parseSession(formatSession(d.session()), "auto"));
}

TEST(Exports, NeverReplaceAnInput) {
  const Folder folder;
  const std::string texture = folder.write("t.png", redPng());
  const std::string scene = folder.write("s.json", R"({"objects": [{"material.texture": "t.png"}]})");
  std::filesystem::create_symlink(texture, folder / "alias.png");
  Driver d({scene});
  const std::string before = textOf(scene);
  choose(d, Purpose::picture, folder / "alias.png");
  choose(d, Purpose::pack, scene);
  EXPECT_EQ(d.workspace().status.messages.size(), 2U) << d.said();
  EXPECT_EQ(textOf(texture), redPng());
  EXPECT_EQ(textOf(scene), before);
}

TEST(Exports, PackOnlyWhatIsUsedAndAskAboutOtherFolders) {
  const Folder folder;
  folder.write("private/notes.txt", "not for export");
  folder.write("private/photo.png", redPng());
  folder.write("private/hidden.png", redPng());
  folder.write("gift/m.mtl", "newmtl a\nmap_Kd innocent.png\n");
  std::filesystem::create_symlink(folder / "private/photo.png", folder / "gift/innocent.png");
  folder.write("gift/m.obj", std::string("mtllib ../private/notes.txt\nmtllib m.mtl\nusemtl a\n") + kTriangle);
  Driver d({folder.write(
      "gift/s.json",
      R"({"objects": [{"model": "m.obj"}, {"visible": false, "material.texture": "../private/hidden.png"}]})")});

  const std::string out = folder / "out.json";
  choose(d, Purpose::pack, out);
  EXPECT_THAT(d.workspace().status.outside, testing::ElementsAre(testing::EndsWith("private/photo.png")));
  d.click("Cancel");
  EXPECT_FALSE(diskStorage().info(out));

  choose(d, Purpose::pack, out);
  d.click("Leave them out");
  EXPECT_THAT(insideOf(out), AllOf(testing::StartsWith("m.mtl m.obj \n"), Not(HasSubstr("not for export"))));
  EXPECT_THAT(d.said(), HasSubstr("Inside: m.mtl, m.obj. Left out: hidden.png, innocent.png."));

  choose(d, Purpose::pack, out);
  d.click("Pack them");
  EXPECT_THAT(insideOf(out), testing::StartsWith("innocent.png m.mtl m.obj \n"));
}

TEST(Exports, PackWhatTheUserChoseAndDropWhatWasRemoved) {
  const Folder folder;
  Driver d({folder.write("a/a.obj", kTriangle)});
  choose(d, Purpose::addModel, folder.write("b/b.obj", kTriangle));
  choose(d, Purpose::texture, folder.write("c/c.png", redPng()));
  choose(d, Purpose::pack, folder / "both.json");
  EXPECT_THAT(insideOf(folder / "both.json"), testing::StartsWith("a.obj b.obj c.png \n"));

  Driver again({folder / "both.json"});
  again.editor().removeObject(1);
  choose(again, Purpose::pack, folder / "one.json");
  EXPECT_THAT(insideOf(folder / "one.json"), testing::StartsWith("a.obj \n"));
}

TEST(Exports, HoldNoAbsolutePath) {
  const Folder folder;
  const std::string texture = folder.write("secret-folder/t.png", redPng());
  const std::string library = folder.write("secret-folder/m.mtl", "newmtl a\nmap_Kd -s 1 1 " + texture + "\n");
  folder.write("secret-folder/m.obj",
               "# from 'C:\\secret-folder\\m.blend'\nmtllib " + library + "\nusemtl a\n" + kTriangle);
  Driver d({folder.write("secret-folder/s.json", R"({"objects": [{"model": "m.obj"}], "steps": [
      {"caption": "It is {objects.0.model}, {compare.variants.0.set}", "set": {"compare.mode": "side", "compare.variants": [{"set": "objects.0.material.texture=t.png"}]}}]})")});
  EXPECT_EQ(d.view(0).title, "objects.0.material.texture=t.png");
  choose(d, Purpose::pack, folder / "out.json");
  choose(d, Purpose::handout, folder / "out.html");
  EXPECT_THAT(textOf(folder / "out.html"), AllOf(HasSubstr("It is m.obj, "), Not(HasSubstr("secret-folder"))));
  EXPECT_THAT(textOf(folder / "out.json") + insideOf(folder / "out.json"),
              AllOf(HasSubstr("map_Kd -s 1 1 t.png\n"), HasSubstr("# from 'm.blend'\nmtllib m.mtl\n"),
                    Not(HasSubstr("secret-folder"))));
}

TEST(Exports, APublishedPageCannotBeEndedByTheLessonsText) {
  const Folder folder;
  Driver d({folder.write("s.json", R"({"pinhole": 2, "title": "</script>"})")});
  choose(d, Purpose::publish, folder / "page.html");
  const std::string page = textOf(folder / "page.html");
  ASSERT_EQ(page.find("</script>"), page.size() - 9);
  EXPECT_EQ(parseDocument(page.substr(8, page.size() - 17), "page").document.title, "</script>");
}

}  // namespace
}  // namespace pinhole::test
