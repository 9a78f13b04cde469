#include <EGL/egl.h>

#include <array>
#include <chrono>

#include "gl/context.h"
#include "shell/android/events.h"
#include "shell/android/java.h"
#include "shell/android/phone.h"

// The native methods of Bridge.java.

namespace pinhole::android {

namespace {

using Type = ui::Event::Type;

static_assert(static_cast<int>(ui::Purpose::open) == 0 && static_cast<int>(ui::Purpose::save) == 4,
              "as in Bridge.java");

double now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// One call from Java. It holds the lock of the Bridge class, since Dear ImGui and glad are shared by all instances and
/// an activity may start before the previous one has been destroyed.
class Call {
 public:
  Call(JNIEnv* env, jobject bridge) : vm(vmOf(env)), java(vm), bridge_(bridge), type_(env->GetObjectClass(bridge)) {
    java->MonitorEnter(type_);
  }
  ~Call() { java->MonitorExit(type_); }
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  Phone* phone() const { return reinterpret_cast<Phone*>(java->GetLongField(bridge_, field())); }
  void replace(std::unique_ptr<Phone> next) const {
    const std::unique_ptr<Phone> old(phone());
    java->SetLongField(bridge_, field(), reinterpret_cast<jlong>(next.release()));
  }

  jobject host() const {
    return java->GetObjectField(bridge_, java->GetFieldID(type_, "host", "Lorg/pinhole/viewer/Bridge$Host;"));
  }

  /// Runs an action. An exception that gets this far is fatal: unsaved work is autosaved and the user is told.
  void guarded(const std::function<void()>& action) const {
    try {
      action();
      if (phone() != nullptr) phone()->update(now());
    } catch (const std::exception& error) {
      if (phone() != nullptr) phone()->app().workspace().autosave.flush(false);
      replace(nullptr);
      java.call(host(), "fail", "(Ljava/lang/String;)V", java.string(error.what()));
    }
  }

  /// Events may still be on their way when the application has gone.
  void ifOpen(const std::function<void(Phone&)>& action) const {
    if (phone() != nullptr) guarded([&] { action(*phone()); });
  }

  JavaVM* const vm;
  const Java java;

 private:
  static JavaVM* vmOf(JNIEnv* env) {
    JavaVM* found = nullptr;
    env->GetJavaVM(&found);
    return found;
  }
  jfieldID field() const { return java->GetFieldID(type_, "phone", "J"); }

  jobject bridge_;
  jclass type_;
};

}  // namespace

#define PINHOLE_NATIVE(result, name) extern "C" JNIEXPORT result JNICALL Java_org_pinhole_viewer_Bridge_##name

PINHOLE_NATIVE(void, open)(JNIEnv* env, jobject bridge, jstring folder) {
  const Call call(env, bridge);
  call.guarded([&] { call.replace(std::make_unique<Phone>(systemOf(call.vm, call.host()), call.java.text(folder))); });
}

PINHOLE_NATIVE(void, close)(JNIEnv* env, jobject bridge) {
  Call(env, bridge).replace(nullptr);
}

PINHOLE_NATIVE(void, pause)(JNIEnv* env, jobject bridge) {
  Call(env, bridge).ifOpen([](Phone& phone) { phone.pause(); });
}

PINHOLE_NATIVE(void, resume)(JNIEnv* env, jobject bridge) {
  Call(env, bridge).ifOpen([](Phone& phone) { phone.resume(); });
}

PINHOLE_NATIVE(void, update)(JNIEnv* env, jobject bridge) {
  Call(env, bridge).ifOpen([](Phone&) {});
}

PINHOLE_NATIVE(void, newContext)(JNIEnv* env, jobject bridge) {
  Call(env, bridge).ifOpen([](Phone& phone) {
    gl::load(eglGetProcAddress);
    phone.newContext();
  });
}

PINHOLE_NATIVE(void, resize)(JNIEnv* env, jobject bridge, jint width, jint height) {
  Call(env, bridge).ifOpen([&](Phone& phone) { phone.resize({width, height}); });
}

PINHOLE_NATIVE(void, setDisplay)
(JNIEnv* env, jobject bridge, jfloat density, jint left, jint top, jint right, jint bottom) {
  Call(env, bridge).ifOpen([&](Phone& phone) { phone.setDisplay(density, {left, top, right, bottom}); });
}

PINHOLE_NATIVE(void, frame)(JNIEnv* env, jobject bridge) {
  Call(env, bridge).ifOpen([](Phone& phone) { phone.frame(now(), 0); });
}

PINHOLE_NATIVE(void, touch)(JNIEnv* env, jobject bridge, jint action, jfloatArray pointers) {
  Call(env, bridge).ifOpen([&](Phone& phone) {
    std::vector<Finger> fingers(env->GetArrayLength(pointers) / 3);
    for (jsize i = 0; i < std::ssize(fingers); ++i) {
      std::array<jfloat, 3> values{};
      env->GetFloatArrayRegion(pointers, 3 * i, 3, values.data());
      fingers[i] = {static_cast<int>(values[0]), {values[1], values[2]}};
    }
    phone.handle(touchEvents(action, fingers));
  });
}

PINHOLE_NATIVE(void, wheel)(JNIEnv* env, jobject bridge, jfloat x, jfloat y, jfloat notches) {
  Call(env, bridge).ifOpen([&](Phone& phone) {
    phone.handle({{Type::pointerMove, {x, y}}, {Type::wheel, {0, notches}}});
  });
}

PINHOLE_NATIVE(void, key)
(JNIEnv* env, jobject bridge, jint code, jboolean down, jint repeats, jint metaState, jint character) {
  Call(env, bridge).ifOpen([&](Phone& phone) {
    phone.handle(keyEvents(code, down != 0, repeats, metaState, character));
  });
}

PINHOLE_NATIVE(void, type)(JNIEnv* env, jobject bridge, jint codePoint) {
  Call(env, bridge).ifOpen([&](Phone& phone) { phone.handle({{.type = Type::text, .id = codePoint}}); });
}

PINHOLE_NATIVE(jboolean, back)(JNIEnv* env, jobject bridge) {
  bool closed = false;
  Call(env, bridge).ifOpen([&](Phone& phone) { closed = phone.app().back(); });
  return closed ? JNI_TRUE : JNI_FALSE;
}

PINHOLE_NATIVE(void, picked)(JNIEnv* env, jobject bridge, jint purpose, jobjectArray chosen) {
  const Call call(env, bridge);
  call.ifOpen([&](Phone& phone) {
    std::vector<std::string> uris(env->GetArrayLength(chosen));
    for (jsize i = 0; i < std::ssize(uris); ++i) {
      const Java scope(call.vm);
      uris[i] = scope.text(env->GetObjectArrayElement(chosen, i));
    }
    phone.picked(static_cast<ui::Purpose>(purpose), std::move(uris));
  });
}

}  // namespace pinhole::android
