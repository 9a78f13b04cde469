#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <jni.h>

#include <array>

#include "scene/fields.h"
#include "shell/android/phone.h"

// The native methods of Device.java: the EGL that GLSurfaceView would provide, and a look into the application.

namespace {

EGLDisplay display() {
  EGLDisplay found = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  eglInitialize(found, nullptr, nullptr);
  return found;
}

EGLConfig config() {
  const std::array<EGLint, 11> wanted{EGL_SURFACE_TYPE,
                                      EGL_PBUFFER_BIT,
                                      EGL_RENDERABLE_TYPE,
                                      EGL_OPENGL_ES3_BIT,
                                      EGL_RED_SIZE,
                                      8,
                                      EGL_GREEN_SIZE,
                                      8,
                                      EGL_BLUE_SIZE,
                                      8,
                                      EGL_NONE};
  std::array<EGLConfig, 256> configs{};
  EGLint count = 0;
  eglChooseConfig(display(), wanted.data(), configs.data(), configs.size(), &count);
  for (EGLint i = 0; i < count; ++i) {  // As GLSurfaceView chooses: 8 bits a colour exactly, and no alpha.
    EGLint bits = 0;
    eglGetConfigAttrib(display(), configs[i], EGL_BUFFER_SIZE, &bits);
    if (bits == 24) return configs[i];
  }
  return nullptr;
}

template <class Function>
Function entryPoint(const char* name) {
  return reinterpret_cast<Function>(eglGetProcAddress(name));
}

pinhole::App& appOf(JNIEnv* env, jobject bridge) {
  const jlong phone = env->GetLongField(bridge, env->GetFieldID(env->GetObjectClass(bridge), "phone", "J"));
  return reinterpret_cast<pinhole::android::Phone*>(phone)->app();
}

std::string textOf(JNIEnv* env, jstring string) {
  const char* characters = env->GetStringUTFChars(string, nullptr);
  std::string text = characters;
  env->ReleaseStringUTFChars(string, characters);
  return text;
}

jbyteArray arrayOf(JNIEnv* env, const std::string& bytes) {
  const auto size = static_cast<jsize>(bytes.size());
  jbyteArray array = env->NewByteArray(size);
  env->SetByteArrayRegion(array, 0, size, reinterpret_cast<const jbyte*>(bytes.data()));
  return array;
}

std::string textOf(const pinhole::Rect& rect) {
  std::string text;
  for (const int number : {rect.x, rect.y, rect.width, rect.height}) text += std::to_string(number) + ",";
  return text;
}

std::string lookUp(pinhole::App& app, const std::string& name) {
  const pinhole::Session& session = app.workspace().editor.session();
  const auto& spots = app.ui().state().spots;
  if (name.starts_with("spot ")) return spots.contains(name.substr(5)) ? textOf(spots.at(name.substr(5))) : "";
  if (name == "camera view") return textOf(app.views().views.back().rect);
  if (name == "step") return session.step ? std::to_string(*session.step + 1) : "";
  if (name == "title") return session.document.title;
  if (name == "unsaved") return app.workspace().editor.unsaved() ? "true" : "false";
  if (name == "loading") return app.workspace().status.loading;
  if (name != "messages") return formatValue(pinhole::fieldOf(name), getValue(session.scene, name));
  std::string messages;
  for (const auto& message : app.workspace().status.messages) messages += message.text + "\n";
  return messages;
}

}  // namespace

#define DEVICE(result, name) extern "C" JNIEXPORT result JNICALL Java_org_pinhole_viewer_Device_##name

DEVICE(jlong, createContext)(JNIEnv*, jclass) {
  const std::array<EGLint, 3> version{EGL_CONTEXT_CLIENT_VERSION, 3, EGL_NONE};
  return reinterpret_cast<jlong>(eglCreateContext(display(), config(), EGL_NO_CONTEXT, version.data()));
}

DEVICE(void, destroyContext)(JNIEnv*, jclass, jlong context) {
  eglDestroyContext(display(), reinterpret_cast<EGLContext>(context));
}

DEVICE(jboolean, createSurface)(JNIEnv*, jclass, jlong context, jint width, jint height) {
  const std::array<EGLint, 5> size{EGL_WIDTH, width, EGL_HEIGHT, height, EGL_NONE};
  EGLSurface surface = eglCreatePbufferSurface(display(), config(), size.data());
  return eglMakeCurrent(display(), surface, surface, reinterpret_cast<EGLContext>(context));
}

DEVICE(void, destroySurface)(JNIEnv*, jclass) {
  EGLSurface surface = eglGetCurrentSurface(EGL_DRAW);
  eglMakeCurrent(display(), EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroySurface(display(), surface);
}

DEVICE(jstring, glVersion)(JNIEnv* env, jclass) {
  return env->NewStringUTF(reinterpret_cast<const char*>(entryPoint<PFNGLGETSTRINGPROC>("glGetString")(GL_VERSION)));
}

DEVICE(jint, takeGlError)(JNIEnv*, jclass) {
  return static_cast<jint>(entryPoint<PFNGLGETERRORPROC>("glGetError")());
}

DEVICE(jbyteArray, readPixels)(JNIEnv* env, jclass, jint width, jint height) {
  std::string pixels(4UL * width * height, 0);
  entryPoint<PFNGLBINDFRAMEBUFFERPROC>("glBindFramebuffer")(GL_FRAMEBUFFER, 0);
  entryPoint<PFNGLREADPIXELSPROC>("glReadPixels")(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
  return arrayOf(env, pixels);
}

DEVICE(jbyteArray, lookUp)(JNIEnv* env, jclass, jobject bridge, jstring name) {
  return arrayOf(env, lookUp(appOf(env, bridge), textOf(env, name)));
}
