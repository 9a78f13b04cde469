package org.pinhole.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Stands in for the activity, GLSurfaceView and a document provider. A document's URI is its path. */
final class Device implements Bridge.Host {
  static final float DENSITY = 1.5f;
  static final int TOP = 36;
  static final int BOTTOM = 24;

  // MotionEvent.ACTION_*
  static final int DOWN = 0;
  static final int UP = 1;
  static final int MOVE = 2;
  static final int CANCEL = 3;
  static final int SECOND_DOWN = 0x105;
  static final int SECOND_UP = 0x106;

  static {
    System.loadLibrary("device");
  }

  static native long createContext();

  static native void destroyContext(long context);

  static native boolean createSurface(long context, int width, int height);

  static native void destroySurface();

  static native String glVersion();

  static native int takeGlError();

  static native byte[] readPixels(int width, int height);

  static native byte[] lookUp(Bridge bridge, String name);

  final Bridge bridge = new Bridge(this);
  final Map<String, byte[]> documents = new ConcurrentSkipListMap<>();
  final AtomicInteger openStreams = new AtomicInteger();
  int width;
  int height;
  int frames;
  boolean keyboard;
  String clipboard = "";
  String picker;
  int purpose;

  private final Semaphore woken = new Semaphore(0);
  private boolean frameWanted;
  private long context;

  Device(Path folder, int width, int height) {
    bridge.open(folder.toString());
    bridge.setDisplay(DENSITY, 0, TOP, 0, BOTTOM);
    bridge.resume();
    show(width, height);
  }

  /** A new surface, and a new context if there is none. */
  void show(int newWidth, int newHeight) {
    width = newWidth;
    height = newHeight;
    boolean fresh = context == 0;
    if (fresh) context = createContext();
    if (!createSurface(context, width, height)) throw new AssertionError("EGL offers no ES 3 surface");
    if (fresh) bridge.newContext();
    bridge.resize(width, height);
    frameWanted = true;
    settle();
  }

  void loseContext() {
    destroySurface();
    destroyContext(context);
    context = 0;
  }

  /** Draws for as long as frames are asked for, and waits for whatever is being read. */
  void settle() {
    for (int turn = 0; turn < 3000; ++turn) {
      if (woken.drainPermits() > 0) bridge.update();
      if (frameWanted) {
        frameWanted = false;
        ++frames;
        bridge.frame();
        if (takeGlError() != 0) throw new AssertionError("a frame raised a GL error");
      } else if (get("loading").isEmpty()) {
        return;
      } else {
        awaitWake();
      }
    }
    throw new AssertionError("the application does not come to rest");
  }

  private void awaitWake() {
    try {
      if (!woken.tryAcquire(120, TimeUnit.SECONDS)) throw new AssertionError("no worker has woken the application");
      woken.release();
    } catch (InterruptedException interrupted) {
      throw new AssertionError(interrupted);
    }
  }

  /** A scene's key, or one of the other names that device.cpp knows. */
  String get(String name) {
    return new String(lookUp(bridge, name), UTF_8);
  }

  double[] numbers(String name) {
    if (get(name).isEmpty()) throw new AssertionError("there is no " + name);
    return Arrays.stream(get(name).split(",")).mapToDouble(Double::parseDouble).toArray();
  }

  BufferedImage screen() {
    byte[] rgba = readPixels(width, height);
    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    for (int i = 0; i < width * height; ++i) {
      int rgb = (rgba[4 * i] & 255) << 16 | (rgba[4 * i + 1] & 255) << 8 | rgba[4 * i + 2] & 255;
      image.setRGB(i % width, height - 1 - i / width, rgb);
    }
    return image;
  }

  /** The x and y of each finger. */
  void touch(int action, double... places) {
    float[] pointers = new float[places.length / 2 * 3];
    for (int i = 0; 2 * i < places.length; ++i) {
      pointers[3 * i] = 7 + i;
      pointers[3 * i + 1] = (float) places[2 * i];
      pointers[3 * i + 2] = (float) places[2 * i + 1];
    }
    bridge.touch(action, pointers);
  }

  double[] middleOf(String name) {
    double[] rect = numbers(name);
    return new double[] {rect[0] + rect[2] / 2, rect[1] + rect[3] / 2};
  }

  void tap(String... controls) {
    for (String control : controls) {
      double[] at = middleOf("spot " + control);
      touch(DOWN, at);
      touch(UP, at);
      settle();
    }
  }

  /** Opens a part of the menu, unless it is open from before, and taps an entry. */
  void menu(String part, String entry) {
    tap("☰");
    if (get("spot " + entry).isEmpty()) tap(part);
    tap(entry);
  }

  void press(int code, char character) {
    bridge.key(code, true, 0, 0, character);
    bridge.key(code, false, 0, 0, character);
    settle();
  }

  void answerPicker(String... uris) {
    bridge.picked(purpose, uris);
    settle();
  }

  @Override
  public void requestFrame() {
    frameWanted = true;
  }

  @Override
  public void wake() {
    woken.release();
  }

  @Override
  public void wakeAfter(long milliseconds) {
    if (milliseconds < 0 || milliseconds > 1000) throw new AssertionError("a wait of " + milliseconds + " ms");
  }

  @Override
  public void quit() {
    fail("it has quit");
  }

  @Override
  public void fail(String reason) {
    System.err.println("the application has stopped: " + reason);
    Runtime.getRuntime().halt(1);
  }

  @Override
  public void showKeyboard(boolean shown) {
    keyboard = shown;
  }

  @Override
  public void styleBars(boolean hidden, boolean light) {
    if (hidden || light) fail("the bars were to stay as they are");
  }

  @Override
  public String clipboard() {
    return clipboard;
  }

  @Override
  public void setClipboard(String text) {
    clipboard = text;
  }

  @Override
  public void pick(int forPurpose, int kind, String type, String name) {
    purpose = forPurpose;
    picker = kind == Bridge.PICK_CREATE ? type + " " + name : kind == Bridge.PICK_ONE_FILE ? "file" : "files or folder";
  }

  @Override
  public Bridge.Entry describe(String uri) {
    boolean folder = documents.keySet().stream().anyMatch(path -> path.startsWith(uri + "/"));
    return new Bridge.Entry(uri, uri.substring(uri.lastIndexOf('/') + 1), folder, 0);
  }

  @Override
  public Bridge.Entry[] list(String uri) {
    return documents.keySet().stream()
        .filter(path -> path.startsWith(uri + "/"))
        .map(path -> uri + "/" + path.substring(uri.length() + 1).split("/")[0])
        .distinct()
        .map(this::describe)
        .toArray(Bridge.Entry[]::new);
  }

  @Override
  public InputStream read(String uri) throws IOException {
    if (!documents.containsKey(uri)) throw new FileNotFoundException("the provider is offline");
    openStreams.incrementAndGet();
    return new ByteArrayInputStream(documents.get(uri)) {
      @Override
      public int read(byte[] into) { // A pipe gives what it has.
        return read(into, 0, Math.min(into.length, 37));
      }

      @Override
      public void close() {
        openStreams.decrementAndGet();
      }
    };
  }

  @Override
  public OutputStream openOutput(String uri, String mode) throws IOException {
    if (!mode.contains("t")) fail("mode " + mode + " would leave the tail of an old file");
    // Google Drive refuses the first mode, and a provider that gives a pipe refuses the second.
    if (!mode.equals(uri.startsWith("drive/") ? "rwt" : "wt")) {
      throw new FileNotFoundException("Unsupported mode: " + mode);
    }
    openStreams.incrementAndGet();
    return new ByteArrayOutputStream() {
      @Override
      public void close() throws IOException {
        openStreams.decrementAndGet();
        if (uri.startsWith("full/")) throw new IOException("no space left");
        documents.put(uri, toByteArray());
      }
    };
  }
}
