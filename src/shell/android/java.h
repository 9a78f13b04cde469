#pragma once

#include <jni.h>

#include <memory>
#include <stdexcept>

#include "shell/android/system.h"

// JNI with C++ strings and exceptions.

namespace pinhole::android {

/// A scope with this thread's JNIEnv. It frees the local references that are made within it.
class Java {
 public:
  /// Attaches the thread, if Java does not know it, for as long as this lives.
  explicit Java(JavaVM* vm);
  ~Java();
  Java(const Java&) = delete;
  Java& operator=(const Java&) = delete;

  JNIEnv* operator->() const { return env_; }

  /// Calls a method by name. What it throws is thrown on as a runtime_error.
  template <class Result = void, class... Arguments>
  Result call(jobject object, const char* name, const char* signature, Arguments... arguments) const {
    const jmethodID method = methodOf(object, name, signature);
    if constexpr (std::is_void_v<Result>) {
      env_->CallVoidMethod(object, method, arguments...);
      check();
    } else if constexpr (std::is_same_v<Result, jint>) {
      return checked(env_->CallIntMethod(object, method, arguments...));
    } else {
      return checked(static_cast<Result>(env_->CallObjectMethod(object, method, arguments...)));
    }
  }

  template <class T>
  T checked(T result) const {
    check();
    return result;
  }

  // JNI's own conversions use a modified UTF-8, which spoils the characters beyond U+FFFF.
  std::string text(jobject string) const;
  jobject string(std::string_view text) const;
  jbyteArray bytes(std::string_view bytes) const;

 private:
  void check() const;
  jmethodID methodOf(jobject object, const char* name, const char* signature) const;

  JavaVM* vm_;
  JNIEnv* env_ = nullptr;
  bool attached_ = false;
};

/// The system behind a Bridge.Host.
std::unique_ptr<System> systemOf(JavaVM* vm, jobject host);

}  // namespace pinhole::android
