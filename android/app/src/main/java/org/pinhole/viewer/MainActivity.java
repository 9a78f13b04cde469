package org.pinhole.viewer;

import android.app.Activity;
import android.app.AlertDialog;
import android.content.ActivityNotFoundException;
import android.content.ClipData;
import android.content.ClipboardManager;
import android.content.Intent;
import android.content.res.Configuration;
import android.graphics.Rect;
import android.net.Uri;
import android.os.Build;
import android.os.Bundle;
import android.os.Handler;
import android.os.Looper;
import android.widget.Toast;
import android.window.OnBackInvokedDispatcher;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Passes Android's lifecycle to the bridge, and does for it what only Java can. */
public final class MainActivity extends Activity implements Bridge.Host {
  private final Bridge bridge = new Bridge(this);
  private final Handler handler = new Handler(Looper.getMainLooper());
  private final Runnable delayedWake = this::wake;
  private PinholeView view;
  private ClipboardManager clipboard;
  private Rect obscured = new Rect();

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    clipboard = getSystemService(ClipboardManager.class);
    view = new PinholeView(this, bridge);
    bridge.open(getFilesDir().getPath());
    view.setOnApplyWindowInsetsListener((unused, insets) -> {
      obscured = SystemBars.insets(insets);
      sendDisplay();
      return insets;
    });
    setContentView(view);
    SystemBars.style(getWindow(), false, false);
    view.requestFocus();
    sendDisplay();
    if (Build.VERSION.SDK_INT >= 33) {
      getOnBackInvokedDispatcher().registerOnBackInvokedCallback(OnBackInvokedDispatcher.PRIORITY_DEFAULT, this::back);
    }
    // An activity that is made anew gets its first intent again, whose files it has opened already.
    boolean again = state != null || (getIntent().getFlags() & Intent.FLAG_ACTIVITY_LAUNCHED_FROM_HISTORY) != 0;
    if (!again) openFilesOf(getIntent());
  }

  @Override
  protected void onNewIntent(Intent intent) {
    super.onNewIntent(intent);
    openFilesOf(intent);
  }

  @Override
  protected void onStart() {
    super.onStart();
    bridge.resume();
    view.onResume();
  }

  // Between onPause and onStop the activity may be in sight, as in a split screen, and its process is not killed.
  @Override
  protected void onStop() {
    view.onPause();
    bridge.pause();
    super.onStop();
  }

  @Override
  protected void onDestroy() {
    bridge.close();
    handler.removeCallbacksAndMessages(null);
    super.onDestroy();
  }

  @Override
  public void onConfigurationChanged(Configuration configuration) {
    super.onConfigurationChanged(configuration);
    sendDisplay();
  }

  @Override
  @SuppressWarnings("deprecation") // It is what Android 12 and older call.
  public void onBackPressed() {
    back();
  }

  @Override
  protected void onActivityResult(int purpose, int result, Intent answer) {
    super.onActivityResult(purpose, result, answer);
    String[] uris = result == RESULT_OK && answer != null ? Documents.urisOf(answer) : new String[0];
    if (uris.length > 0 && purpose == Bridge.PURPOSE_SAVE) {
      try { // So that Save works after a restart too.
        getContentResolver().takePersistableUriPermission(Uri.parse(uris[0]), Intent.FLAG_GRANT_WRITE_URI_PERMISSION);
      } catch (SecurityException notOffered) {
        // The permission still holds for as long as this activity lives.
      }
    }
    picked(purpose, uris);
  }

  private void back() {
    view.queueEvent(() -> {
      if (!bridge.back()) handler.post(() -> moveTaskToBack(true));
    });
  }

  private void sendDisplay() {
    float density = getResources().getDisplayMetrics().density;
    Rect insets = obscured;
    view.queueEvent(() -> bridge.setDisplay(density, insets.left, insets.top, insets.right, insets.bottom));
  }

  private void openFilesOf(Intent intent) {
    String[] uris = Documents.urisOf(intent);
    if (uris.length > 0) picked(Bridge.PURPOSE_OPEN, uris);
  }

  private void picked(int purpose, String... uris) {
    view.queueEvent(() -> bridge.picked(purpose, uris));
  }

  private void startPicker(int purpose, Intent intent) {
    try {
      startActivityForResult(intent, purpose);
    } catch (ActivityNotFoundException none) {
      Toast.makeText(this, R.string.no_picker, Toast.LENGTH_LONG).show();
      picked(purpose);
    }
  }

  private static Intent documentIntent(String action, String type) {
    return new Intent(action).addCategory(Intent.CATEGORY_OPENABLE).setType(type);
  }

  @Override
  public void pick(int purpose, int picker, String type, String name) {
    // Models have no media type that providers agree on, and neither has TGA.
    Intent open = documentIntent(Intent.ACTION_OPEN_DOCUMENT, "*/*");
    handler.post(() -> {
      if (picker == Bridge.PICK_CREATE) {
        startPicker(purpose, documentIntent(Intent.ACTION_CREATE_DOCUMENT, type).putExtra(Intent.EXTRA_TITLE, name));
      } else if (picker == Bridge.PICK_FILES_OR_FOLDER) {
        new AlertDialog.Builder(this)
            .setMessage(R.string.files_or_folder)
            .setPositiveButton(R.string.files,
                (dialog, button) -> startPicker(purpose, open.putExtra(Intent.EXTRA_ALLOW_MULTIPLE, true)))
            .setNegativeButton(R.string.folder,
                (dialog, button) -> startPicker(purpose, new Intent(Intent.ACTION_OPEN_DOCUMENT_TREE)))
            .show();
      } else {
        startPicker(purpose, open);
      }
    });
  }

  @Override
  public void requestFrame() {
    view.requestRender();
  }

  @Override
  public void wake() {
    view.queueEvent(bridge::update);
  }

  @Override
  public void wakeAfter(long milliseconds) {
    handler.removeCallbacks(delayedWake);
    handler.postDelayed(delayedWake, milliseconds);
  }

  @Override
  public void quit() {
    handler.post(this::finish);
  }

  @Override
  public void fail(String reason) {
    handler.post(() -> new AlertDialog.Builder(this)
        .setTitle(R.string.stopped)
        .setMessage(reason)
        .setPositiveButton(android.R.string.ok, null)
        .setOnDismissListener(dialog -> finish())
        .show());
  }

  @Override
  public void showKeyboard(boolean shown) {
    handler.post(() -> view.showKeyboard(shown));
  }

  @Override
  public void styleBars(boolean hidden, boolean light) {
    handler.post(() -> SystemBars.style(getWindow(), hidden, light));
  }

  @Override
  public String clipboard() {
    ClipData clip = clipboard.getPrimaryClip();
    CharSequence text = clip == null || clip.getItemCount() == 0 ? null : clip.getItemAt(0).getText();
    return text == null ? "" : text.toString();
  }

  @Override
  public void setClipboard(String text) {
    clipboard.setPrimaryClip(ClipData.newPlainText(getString(R.string.app_name), text));
  }

  @Override
  public Bridge.Entry describe(String uri) {
    return Documents.describe(getContentResolver(), Uri.parse(uri));
  }

  @Override
  public Bridge.Entry[] list(String uri) throws IOException {
    return Documents.list(getContentResolver(), Uri.parse(uri));
  }

  @Override
  public InputStream read(String uri) throws IOException {
    return getContentResolver().openInputStream(Uri.parse(uri));
  }

  @Override
  public OutputStream openOutput(String uri, String mode) throws IOException {
    return getContentResolver().openOutputStream(Uri.parse(uri), mode);
  }
}
