package org.pinhole.viewer;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * The way into the C++ application, in src/shell/android. It uses nothing of Android's, so that a desktop JVM can run
 * it. Any thread may call it, and calls take turns. They do nothing before {@link #open} and after {@link #close}.
 */
final class Bridge {
  // These constants have the numbers of the enumerations in system.h and ui/host.h.
  static final int PICK_FILES_OR_FOLDER = 0;
  static final int PICK_ONE_FILE = 1;
  static final int PICK_CREATE = 2;
  static final int PURPOSE_OPEN = 0;
  static final int PURPOSE_SAVE = 4;

  /** A file or folder. Its size is 0 where that is not known. */
  static final class Entry {
    final String uri;
    final String name;
    final boolean folder;
    final long size;

    Entry(String uri, String name, boolean folder, long size) {
      this.uri = uri;
      this.name = name;
      this.folder = folder;
      this.size = size;
    }
  }

  /** What C++ asks for, from any thread. None of it may call the bridge, or wait for a thread that does. */
  interface Host {
    /** Asks for {@link Bridge#frame}. */
    void requestFrame();

    /** Asks for {@link Bridge#update}. */
    void wake();

    /** Asks for {@link Bridge#update} after a delay, cancelling the previous delayed request. */
    void wakeAfter(long milliseconds);

    void quit();

    /** The application has stopped, for this reason. */
    void fail(String reason);

    void showKeyboard(boolean shown);

    void styleBars(boolean hidden, boolean light);

    String clipboard();

    void setClipboard(String text);

    /** The answer goes to {@link Bridge#picked}. The type and the name are those of a file to create. */
    void pick(int purpose, int picker, String type, String name);

    Entry describe(String uri) throws IOException;

    Entry[] list(String uri) throws IOException;

    InputStream read(String uri) throws IOException;

    /** The mode is one of ContentResolver's. */
    OutputStream openOutput(String uri, String mode) throws IOException;

    /** Opens a file to replace its contents. Without the mode's t, the tail of a longer old file may stay. */
    default OutputStream write(String uri) throws IOException {
      try {
        return openOutput(uri, "wt");
      } catch (FileNotFoundException | IllegalArgumentException | UnsupportedOperationException refused) {
        return openOutput(uri, "rwt"); // Google Drive truncates in this mode only.
      }
    }
  }

  static {
    System.loadLibrary("pinhole");
  }

  // C++ reads both fields by name.
  private final Host host;
  private long phone;

  Bridge(Host host) {
    this.host = host;
  }

  /** Starts, and goes on from the last {@link #pause} that has used this folder. */
  native void open(String folder);

  native void close();

  /** Once this returns, the process may be killed. */
  native void pause();

  native void resume();

  native void update();

  /** An OpenGL ES 3 context has been made, and is current. */
  native void newContext();

  native void resize(int width, int height);

  /** The insets are the pixels under bars, cutouts and the keyboard. */
  native void setDisplay(float density, int left, int top, int right, int bottom);

  /** Draws all of framebuffer 0. The context must be current. */
  native void frame();

  /** A MotionEvent's whole action, and the id, x and y of each of its pointers. */
  native void touch(int action, float[] pointers);

  native void wheel(float x, float y, float notches);

  /** The numbers of a KeyEvent. */
  native void key(int code, boolean down, int repeats, int metaState, int character);

  /** A character that no key stands for. */
  native void type(int codePoint);

  /** Returns false if there was nothing left to close. */
  native boolean back();

  /** No URIs if the picker was cancelled. */
  native void picked(int purpose, String[] uris);
}
