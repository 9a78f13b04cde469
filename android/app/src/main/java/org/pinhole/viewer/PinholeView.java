package org.pinhole.viewer;

import android.content.Context;
import android.opengl.GLSurfaceView;
import android.os.Build;
import android.text.InputType;
import android.view.KeyEvent;
import android.view.MotionEvent;
import android.view.inputmethod.BaseInputConnection;
import android.view.inputmethod.EditorInfo;
import android.view.inputmethod.InputConnection;
import android.view.inputmethod.InputMethodManager;
import javax.microedition.khronos.egl.EGLConfig;
import javax.microedition.khronos.opengles.GL10;

/** The surface that Pinhole draws on. It hands input to the GL thread, so that a slow frame never holds up Android. */
final class PinholeView extends GLSurfaceView implements GLSurfaceView.Renderer {
  private final Bridge bridge;
  private boolean typing;

  PinholeView(Context context, Bridge bridge) {
    super(context);
    this.bridge = bridge;
    setEGLContextClientVersion(3);
    setEGLConfigChooser(false); // Depth is tested in Pinhole's own targets.
    setPreserveEGLContextOnPause(true);
    setRenderer(this);
    setRenderMode(RENDERMODE_WHEN_DIRTY);
    setFocusableInTouchMode(true);
    // A key, such as a clicker's, ends touch mode, and Android would then tint the focused view.
    if (Build.VERSION.SDK_INT >= 26) setDefaultFocusHighlightEnabled(false);
  }

  @Override
  public void onSurfaceCreated(GL10 unused, EGLConfig config) {
    bridge.newContext();
  }

  @Override
  public void onSurfaceChanged(GL10 unused, int width, int height) {
    bridge.resize(width, height);
  }

  @Override
  public void onDrawFrame(GL10 unused) {
    bridge.frame();
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    int action = event.getAction();
    float[] pointers = new float[3 * event.getPointerCount()];
    for (int i = 0; i < event.getPointerCount(); ++i) {
      pointers[3 * i] = event.getPointerId(i);
      pointers[3 * i + 1] = event.getX(i);
      pointers[3 * i + 2] = event.getY(i);
    }
    queueEvent(() -> bridge.touch(action, pointers));
    return true;
  }

  @Override
  public boolean onGenericMotionEvent(MotionEvent event) {
    if (event.getAction() != MotionEvent.ACTION_SCROLL) return super.onGenericMotionEvent(event);
    float x = event.getX();
    float y = event.getY();
    float notches = event.getAxisValue(MotionEvent.AXIS_VSCROLL);
    queueEvent(() -> bridge.wheel(x, y, notches));
    return true;
  }

  @Override
  @SuppressWarnings("deprecation") // BaseInputConnection still sends text as ACTION_MULTIPLE.
  public boolean dispatchKeyEvent(KeyEvent event) {
    if (event.isSystem()) return super.dispatchKeyEvent(event);
    if (event.getAction() == KeyEvent.ACTION_MULTIPLE) {
      String text = event.getCharacters();
      if (text != null) queueEvent(() -> text.codePoints().forEach(bridge::type));
    } else {
      int code = event.getKeyCode();
      boolean down = event.getAction() == KeyEvent.ACTION_DOWN;
      int repeats = event.getRepeatCount();
      int metaState = event.getMetaState();
      int character = event.getUnicodeChar();
      queueEvent(() -> bridge.key(code, down, repeats, metaState, character));
    }
    return true;
  }

  void showKeyboard(boolean shown) {
    InputMethodManager manager = getContext().getSystemService(InputMethodManager.class);
    if (shown != typing) {
      typing = shown;
      manager.restartInput(this);
    }
    if (shown) {
      requestFocus();
      manager.showSoftInput(this, 0);
    } else {
      manager.hideSoftInputFromWindow(getWindowToken(), 0);
    }
  }

  @Override
  public boolean onCheckIsTextEditor() {
    return typing;
  }

  @Override
  public InputConnection onCreateInputConnection(EditorInfo info) {
    if (!typing) return null;
    // Number fields take expressions such as sqrt(2), so they need the letters too. For a visible password, keyboards
    // send each character as it is typed and compose no words, and most add a row of digits.
    info.inputType = InputType.TYPE_CLASS_TEXT | InputType.TYPE_TEXT_VARIATION_VISIBLE_PASSWORD
        | InputType.TYPE_TEXT_FLAG_NO_SUGGESTIONS;
    info.imeOptions = EditorInfo.IME_ACTION_DONE | EditorInfo.IME_FLAG_NO_FULLSCREEN;
    // With no editor behind it, the connection turns text and Done into key events.
    return new BaseInputConnection(this, false) {
      @Override
      public boolean deleteSurroundingText(int before, int after) {
        for (int i = 0; i < Math.min(before, 100); ++i) {
          sendKeyEvent(new KeyEvent(KeyEvent.ACTION_DOWN, KeyEvent.KEYCODE_DEL));
          sendKeyEvent(new KeyEvent(KeyEvent.ACTION_UP, KeyEvent.KEYCODE_DEL));
        }
        return true;
      }
    };
  }
}
