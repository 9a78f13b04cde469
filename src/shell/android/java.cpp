#include "shell/android/java.h"

#include <cmath>

namespace pinhole::android {

namespace {

constexpr jint kLocalReferences = 32;
constexpr jsize kPieceBytes = 1 << 18;

class JavaSystem final : public System {
 public:
  JavaSystem(JavaVM* vm, jobject host) : vm_(vm), host_(Java(vm)->NewGlobalRef(host)) {}
  ~JavaSystem() override { Java(vm_)->DeleteGlobalRef(host_); }
  JavaSystem(const JavaSystem&) = delete;
  JavaSystem& operator=(const JavaSystem&) = delete;

  void requestFrame() override { Java(vm_).call(host_, "requestFrame", "()V"); }
  void wake() override { Java(vm_).call(host_, "wake", "()V"); }
  void wakeAfter(double seconds) override {
    Java(vm_).call(host_, "wakeAfter", "(J)V", static_cast<jlong>(std::ceil(seconds * 1000)));
  }
  void quit() override { Java(vm_).call(host_, "quit", "()V"); }

  void showKeyboard(Keyboard keyboard) override {
    Java(vm_).call(host_, "showKeyboard", "(Z)V", keyboard != Keyboard::none);
  }
  void styleBars(bool hidden, bool light) override { Java(vm_).call(host_, "styleBars", "(ZZ)V", hidden, light); }

  std::string clipboard() override {
    const Java java(vm_);
    return java.text(java.call<jobject>(host_, "clipboard", "()Ljava/lang/String;"));
  }
  void setClipboard(const std::string& text) override {
    const Java java(vm_);
    java.call(host_, "setClipboard", "(Ljava/lang/String;)V", java.string(text));
  }

  void pick(ui::Purpose purpose, Picker picker, const std::string& type, const std::string& name) override {
    const Java java(vm_);
    java.call(host_, "pick", "(IILjava/lang/String;Ljava/lang/String;)V", static_cast<jint>(purpose),
              static_cast<jint>(picker), java.string(type), java.string(name));
  }

  Entry describe(const std::string& uri) override {
    const Java java(vm_);
    return entryOf(java.call<jobject>(host_, "describe", "(Ljava/lang/String;)Lorg/pinhole/viewer/Bridge$Entry;",
                                      java.string(uri)));
  }

  std::vector<Entry> list(const std::string& uri) override {
    const Java java(vm_);
    const auto array = java.call<jobjectArray>(host_, "list", "(Ljava/lang/String;)[Lorg/pinhole/viewer/Bridge$Entry;",
                                               java.string(uri));
    std::vector<Entry> entries(java->GetArrayLength(array));
    for (jsize i = 0; i < std::ssize(entries); ++i) {
      const Java scope(vm_);
      entries[i] = entryOf(scope->GetObjectArrayElement(array, i));
    }
    return entries;
  }

  void read(const std::string& uri, const std::function<void(std::string_view)>& piece) override {
    const Java java(vm_);
    std::string buffer(kPieceBytes, 0);
    const jbyteArray array = java.bytes(buffer);
    const auto stream =
        java.call<jobject>(host_, "read", "(Ljava/lang/String;)Ljava/io/InputStream;", java.string(uri));
    closing(java, stream, [&] {
      for (jint count = 0; (count = java.call<jint>(stream, "read", "([B)I", array)) >= 0;) {
        java->GetByteArrayRegion(array, 0, count, reinterpret_cast<jbyte*>(buffer.data()));
        piece({buffer.data(), static_cast<std::size_t>(java.checked(count))});
      }
    });
  }

  void write(const std::string& uri, std::string_view bytes) override {
    const Java java(vm_);
    const auto stream =
        java.call<jobject>(host_, "write", "(Ljava/lang/String;)Ljava/io/OutputStream;", java.string(uri));
    closing(java, stream, [&] {
      for (std::size_t at = 0; at < bytes.size(); at += kPieceBytes) {
        const Java piece(vm_);
        piece.call(stream, "write", "([B)V", piece.bytes(bytes.substr(at, kPieceBytes)));
      }
    });
  }

 private:
  static void closing(const Java& java, jobject stream, const std::function<void()>& use) {
    try {
      use();
    } catch (const std::exception&) {
      java.call(stream, "close", "()V");
      throw;
    }
    java.call(stream, "close", "()V");
  }

  Entry entryOf(jobject entry) const {
    const Java java(vm_);
    const auto field = [&, type = java->GetObjectClass(entry)](const char* name, const char* signature) {
      return java.checked(java->GetFieldID(type, name, signature));
    };
    return {java.text(java->GetObjectField(entry, field("uri", "Ljava/lang/String;"))),
            java.text(java->GetObjectField(entry, field("name", "Ljava/lang/String;"))),
            java->GetBooleanField(entry, field("folder", "Z")) != 0, java->GetLongField(entry, field("size", "J"))};
  }

  JavaVM* vm_;
  jobject host_;
};

}  // namespace

Java::Java(JavaVM* vm) : vm_(vm) {
  if (vm->GetEnv(reinterpret_cast<void**>(&env_), JNI_VERSION_1_6) == JNI_EDETACHED) {
#ifdef __ANDROID__
    attached_ = vm->AttachCurrentThread(&env_, nullptr) == JNI_OK;
#else
    attached_ = vm->AttachCurrentThread(reinterpret_cast<void**>(&env_), nullptr) == JNI_OK;
#endif
    if (!attached_) throw std::bad_alloc();
  }
  if (env_->PushLocalFrame(kLocalReferences) != JNI_OK) env_->FatalError("no memory for local references");
}

Java::~Java() {
  env_->PopLocalFrame(nullptr);
  if (attached_) vm_->DetachCurrentThread();
}

void Java::check() const {
  if (env_->ExceptionCheck() == JNI_FALSE) return;
  const jthrowable thrown = env_->ExceptionOccurred();
  env_->ExceptionClear();
  const auto message = call<jobject>(thrown, "getMessage", "()Ljava/lang/String;");
  throw std::runtime_error(
      text(message != nullptr ? message : call<jobject>(thrown, "toString", "()Ljava/lang/String;")));
}

jmethodID Java::methodOf(jobject object, const char* name, const char* signature) const {
  if (object == nullptr) throw std::runtime_error("the app that holds it gave no answer");
  const jclass type = env_->GetObjectClass(object);
  const jmethodID method = env_->GetMethodID(type, name, signature);
  env_->DeleteLocalRef(type);
  return checked(method);
}

std::string Java::text(jobject string) const {
  if (string == nullptr) return {};
  const Java scope(vm_);
  const auto array =
      call<jbyteArray>(string, "getBytes", "(Ljava/lang/String;)[B", checked(env_->NewStringUTF("UTF-8")));
  std::string result(env_->GetArrayLength(array), 0);
  env_->GetByteArrayRegion(array, 0, static_cast<jsize>(result.size()), reinterpret_cast<jbyte*>(result.data()));
  return result;
}

jobject Java::string(std::string_view text) const {
  const jclass type = checked(env_->FindClass("java/lang/String"));
  const jmethodID make = checked(env_->GetMethodID(type, "<init>", "([BLjava/lang/String;)V"));
  return checked(env_->NewObject(type, make, bytes(text), checked(env_->NewStringUTF("UTF-8"))));
}

jbyteArray Java::bytes(std::string_view bytes) const {
  const auto size = static_cast<jsize>(bytes.size());
  const jbyteArray array = checked(env_->NewByteArray(size));
  if (size > 0) env_->SetByteArrayRegion(array, 0, size, reinterpret_cast<const jbyte*>(bytes.data()));
  return array;
}

std::unique_ptr<System> systemOf(JavaVM* vm, jobject host) {
  return std::make_unique<JavaSystem>(vm, host);
}

}  // namespace pinhole::android
