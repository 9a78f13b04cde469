package org.pinhole.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.imageio.ImageIO;

/**
 * A session on a phone, through the real bridge. The first process halts without a goodbye, as one does that Android
 * kills, and a second goes on from what it has left. Screenshots are kept in the folder that the argument names.
 */
final class Replay {
  private static final int SHORT = 540;
  private static final int LONG = 1200;
  private static final int[] QUARTERS = {0xff0000, 0x00ff00, 0x0000ff, 0xffff00};
  private static final String NAME = "dach \uD83C\uDFE0"; // Beyond U+FFFF, where JNI's UTF-8 is not the real one.

  // KeyEvent.KEYCODE_*
  private static final int KEY_0 = 7;
  private static final int KEY_COMMA = 55;
  private static final int KEY_ENTER = 66;
  private static final int KEY_DEL = 67;

  private final Path folder;
  private final Device device;

  private Replay(Path folder) {
    this.folder = folder;
    device = new Device(folder.resolve("files"), SHORT, LONG);
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path folder = Path.of(arguments[0]);
    if (arguments.length > 1) {
      new Replay(folder).firstProcess();
      Runtime.getRuntime().halt(0);
    }
    Files.createDirectories(folder);
    try (Stream<Path> old = Files.walk(folder)) {
      for (Path path : old.sorted(Comparator.reverseOrder()).toArray(Path[]::new)) Files.delete(path);
    }
    Files.createDirectories(folder.resolve("files"));
    List<String> command = new ArrayList<>(List.of(ProcessHandle.current().info().command().orElseThrow()));
    command.addAll(List.of(ProcessHandle.current().info().arguments().orElseThrow()));
    command.add("first");
    same("the first process's status", 0, new ProcessBuilder(command).inheritIO().start().waitFor());
    new Replay(folder).secondProcess();
  }

  private void firstProcess() throws IOException {
    start();
    gestures();
    typing();
    openModel();
    rotation();
    contextLoss();
    saving();
    lesson();
    shot("before-death");
    device.bridge.pause();
  }

  private void secondProcess() throws IOException {
    same("the step after process death", "2", device.get("step"));
    same("the edit within that step", "33", device.get("camera.fovy"));
    same("unsaved, although only wandered from", "false", device.get("unsaved"));
    sameViews("after process death", ImageIO.read(folder.resolve("before-death.png").toFile()), shot("restored"));
    texturedQuarters("restored");

    device.bridge.pause();
    Device.destroySurface();
    device.bridge.close(); // As in onDestroy, with no context.
    device.touch(Device.DOWN, 1, 1);
    device.bridge.frame();
    same("Back once closed", false, device.bridge.back());
  }

  private void start() throws IOException {
    check("an ES 3.0 context, not " + Device.glVersion(), Device.glVersion().startsWith("OpenGL ES 3.0"));
    BufferedImage screen = shot("start");
    double[] view = device.numbers("camera view");
    int orange = 0;
    for (int rgb : pixels(screen, view)) {
      if ((rgb >> 16 & 255) > 1.5 * (rgb >> 8 & 255) && (rgb >> 8 & 255) > 1.5 * (rgb & 255)) ++orange;
    }
    check("the teapot shows", orange > 0.03 * view[2] * view[3]);
    same("colours under the status bar", 1L, Arrays.stream(pixels(screen, 0, 0, SHORT, Device.TOP)).distinct().count());
    int frames = device.frames;
    device.bridge.update();
    device.settle();
    same("frames drawn while nothing changes", frames, device.frames);
  }

  private void gestures() {
    double[] at = device.middleOf("camera view");
    double x = at[0];
    double y = at[1];
    String eye = device.get("camera.eye");
    double distance = distance();
    device.touch(Device.DOWN, x, y);
    device.touch(Device.MOVE, x + 60, y);
    device.settle();
    check("one finger orbits", !eye.equals(device.get("camera.eye")));
    near("the distance in an orbit", distance, distance(), 0.02);
    device.touch(Device.CANCEL, x + 60, y);
    device.settle();
    same("EYE after a cancelled touch", eye, device.get("camera.eye"));

    device.touch(Device.DOWN, x - 40, y);
    device.touch(Device.SECOND_DOWN, x - 40, y, x + 40, y);
    device.touch(Device.MOVE, x - 80, y, x + 80, y);
    device.touch(Device.SECOND_UP, x - 80, y, x + 80, y);
    device.touch(Device.UP, x - 80, y);
    device.settle();
    near("the distance after spreading two fingers twice as far", distance / 2, distance(), 0.02);
  }

  private void typing() throws IOException {
    device.tap("camera.eye.0");
    same("the keyboard for a number", true, device.keyboard);
    device.bridge.setDisplay(Device.DENSITY, 0, Device.TOP, 0, 450);
    device.settle();
    device.press(KEY_0 + 3, '3');
    device.press(KEY_COMMA, ',');
    device.press(KEY_0 + 9, '9');
    device.press(KEY_DEL, '\0');
    device.bridge.type('5');
    device.settle();
    shot("typing");
    check("the field is above the keyboard", device.middleOf("spot camera.eye.0")[1] < LONG - 450);
    device.press(KEY_ENTER, '\n');
    same("the keyboard after Done", false, device.keyboard);
    near("the typed value", 3.5, device.numbers("camera.eye")[0], 0);
    device.bridge.setDisplay(Device.DENSITY, 0, Device.TOP, 0, Device.BOTTOM);
    device.settle();
  }

  private void openModel() throws IOException {
    BufferedImage texture = new BufferedImage(64, 64, BufferedImage.TYPE_INT_RGB);
    for (int i = 0; i < 64 * 64; ++i) texture.setRGB(i % 64, i / 64, QUARTERS[i / (64 * 32) * 2 + i % 64 / 32]);
    ByteArrayOutputStream png = new ByteArrayOutputStream();
    ImageIO.write(texture, "png", png);
    device.documents.put("house/maps/" + NAME + ".png", png.toByteArray());
    put("house/roof.mtl", "newmtl roof\nKd 1 1 1\nKs 0 0 0\nmap_Kd maps/" + NAME + ".png\n");
    put("house/roof.obj", "mtllib roof.mtl\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
        + "usemtl roof\nf 1/1 2/2 3/3 4/4\n");

    device.menu("File", "Open…");
    same("the picker", "files or folder", device.picker);
    device.answerPicker("gone/" + NAME + ".obj");
    same("a stream that fails", NAME + ".obj: could not be read: the provider is offline\n", device.get("messages"));
    same("the scene after that", "builtin:teapot", device.get("objects.0.model"));

    device.answerPicker("house/roof.mtl", "house/maps/" + NAME + ".png", "house/roof.obj");
    device.tap("Don't save");
    same("messages", "", device.get("messages"));
    texturedQuarters("files");
    device.answerPicker("house");
    same("messages", "", device.get("messages"));
    texturedQuarters("folder");
  }

  private void rotation() throws IOException {
    String eye = device.get("camera.eye");
    Device.destroySurface();
    device.show(LONG, SHORT);
    same("EYE after rotation", eye, device.get("camera.eye"));
    texturedQuarters("on-its-side");
    check("the panel is beside the views", device.middleOf("spot camera.eye.0")[0] > device.middleOf("camera view")[0]);
    Device.destroySurface();
    device.show(SHORT, LONG);
  }

  private void contextLoss() throws IOException {
    BufferedImage before = device.screen();
    device.bridge.pause();
    device.loseContext();
    device.bridge.resume();
    device.show(SHORT, LONG);
    check("the whole screen after a lost context",
        Arrays.equals(pixels(before, 0, 0, SHORT, LONG), pixels(shot("new-context"), 0, 0, SHORT, LONG)));
  }

  private void saving() throws IOException {
    device.menu("File", "Save");
    same("the picker", "application/json scene.json", device.picker);
    device.answerPicker("full/scene.json");
    same("a stream that fails", "scene.json: could not be written: no space left\n", device.get("messages"));
    device.answerPicker("out/scene.json");
    same("messages", "", device.get("messages"));

    device.menu("File", "Save a picture…");
    device.tap("camera", "Save as PNG…");
    same("the picker", "image/png scene.png", device.picker);
    device.answerPicker("drive/scene.png");
    BufferedImage picture = ImageIO.read(new ByteArrayInputStream(device.documents.get("drive/scene.png")));
    same("the picture's width", 1920, picture.getWidth());
    quarters("the saved picture", picture, 0, 0, 1920, 1080);

    device.menu("File", "New");
    device.bridge.picked(Bridge.PURPOSE_OPEN, new String[] {"out/scene.json"}); // As with "Open with".
    device.settle();
    check("the saved scene holds its model", device.get("objects.0.model").startsWith("packed:"));
    texturedQuarters("saved-scene");
    same("streams left open", 0, device.openStreams.get());
  }

  private void lesson() {
    put("house/lesson.json", "{\"pinhole\": 1, \"camera\": {\"eye\": [0, 0, 6], \"at\": [0, 0, 0]},"
        + "\"objects\": [{\"model\": \"roof.obj\"}], \"steps\": [{\"title\": \"One\", \"set\": {\"camera.fovy\": 90}},"
        + "{\"title\": \"Two\", \"set\": {\"camera.fovy\": 20}, \"controls\": [\"camera.fovy\"]}]}");
    device.bridge.picked(Bridge.PURPOSE_OPEN, new String[] {"house"});
    device.settle();
    same("the first step's fovy", "90", device.get("camera.fovy"));
    device.tap("▶", "camera.fovy");
    device.clipboard = "33";
    device.bridge.key(50, true, 0, 0x1000, 0); // Ctrl+V
    device.bridge.key(50, false, 0, 0, 0);
    device.press(KEY_ENTER, '\n');
    same("Back closes the sheet", true, device.bridge.back());
    device.settle();
    same("Back with nothing open", false, device.bridge.back());
    device.tap("sheet");
  }

  private void texturedQuarters(String name) throws IOException {
    quarters(name, shot(name), device.numbers("camera view"));
  }

  /** The model is a square seen face-on, so each quarter of its texture lies in that quarter of the view. */
  private static void quarters(String what, BufferedImage image, double... view) {
    double reach = 0.12 * Math.min(view[2], view[3]);
    for (int i = 0; i < 4; ++i) {
      int rgb = image.getRGB((int) (view[0] + view[2] / 2 + (i % 2 * 2 - 1) * reach),
          (int) (view[1] + view[3] / 2 + (i / 2 * 2 - 1) * reach));
      for (int shift = 0; shift < 24; shift += 8) {
        int value = rgb >> shift & 255;
        check(what + ": quarter " + i + " is " + Integer.toHexString(rgb),
            (QUARTERS[i] >> shift & 255) > 0 ? value > 128 : value < 16);
      }
    }
  }

  private void sameViews(String what, BufferedImage expected, BufferedImage actual) {
    double[] view = device.numbers("camera view");
    check("the camera's picture " + what, Arrays.equals(pixels(expected, view), pixels(actual, view)));
  }

  private static int[] pixels(BufferedImage image, double... rect) {
    return image.getRGB((int) rect[0], (int) rect[1], (int) rect[2], (int) rect[3], null, 0, (int) rect[2]);
  }

  private BufferedImage shot(String name) throws IOException {
    BufferedImage screen = device.screen();
    ImageIO.write(screen, "png", folder.resolve(name + ".png").toFile());
    return screen;
  }

  private double distance() {
    double[] eye = device.numbers("camera.eye");
    double[] at = device.numbers("camera.at");
    return Math.hypot(Math.hypot(eye[0] - at[0], eye[1] - at[1]), eye[2] - at[2]);
  }

  private void put(String uri, String text) {
    device.documents.put(uri, text.getBytes(UTF_8));
  }

  private static void check(String what, boolean holds) {
    if (!holds) throw new AssertionError(what);
  }

  private static void same(String what, Object expected, Object actual) {
    check(what + ": expected " + expected + ", got " + actual, Objects.equals(expected, actual));
  }

  private static void near(String what, double expected, double actual, double tolerance) {
    check(what + ": expected " + expected + ", got " + actual, Math.abs(expected - actual) <= tolerance);
  }
}
