#include "shell/desktop/system.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>

#include "platform/errors.h"
#include "platform/paths.h"

#ifdef _WIN32
#include <windows.h>
// After windows.h.
#include <shellapi.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#endif

#ifdef __GLIBC__
#include <malloc.h>
#endif
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

namespace pinhole::os {

namespace fs = std::filesystem;

namespace {

/// Empty if the system cannot say.
fs::path programFolder() {
#if defined(_WIN32)
  std::wstring program(UNICODE_STRING_MAX_CHARS, 0);
  program.resize(GetModuleFileNameW(nullptr, program.data(), UNICODE_STRING_MAX_CHARS));
  return fs::path(program).parent_path();
#else
#if defined(__APPLE__)
  char program[PATH_MAX]{};
  std::uint32_t size = sizeof program;
  _NSGetExecutablePath(program, &size);
#else
  const char* program = "/proc/self/exe";
#endif
  std::error_code ignored;
  return fs::canonical(program, ignored).parent_path();
#endif
}

std::vector<fs::path> pageCandidates() {
#ifdef _WIN32
  const wchar_t* named = _wgetenv(L"PINHOLE_PAGE");
#else
  const char* named = std::getenv("PINHOLE_PAGE");
#endif
  if (named != nullptr && named[0] != 0) return {named};
  std::vector<fs::path> candidates;
  if (const fs::path folder = programFolder(); !folder.empty()) {
    for (const char* place : {".", "../share/pinhole", "../Resources", "../build-web/site"}) {
      candidates.push_back(folder / place / "standalone.html");
    }
  }
  return candidates;
}

}  // namespace

std::string pageTemplate() {
  for (const fs::path& candidate : pageCandidates()) {
    std::error_code ignored;
    if (!fs::is_regular_file(candidate, ignored)) continue;
    if (std::ifstream file(candidate, std::ios::binary); file) return {std::istreambuf_iterator<char>(file), {}};
  }
  throw InputError("standalone.html", 0,
                   "a published page carries this browser build, which was not found. Run scripts/web build, or set "
                   "PINHOLE_PAGE to the file");
}

void report(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char c) { return (c < ' ' && c != '\n') || c == 0x7f; }, '?');
  std::fputs(("pinhole: " + text + "\n").c_str(), stderr);
}

void returnFreedMemory() {
#ifdef __GLIBC__
  // Left to itself, glibc soon takes blocks of up to 32 MiB from heaps that seldom shrink.
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
  mallopt(M_TRIM_THRESHOLD, 16 << 20);
#endif
}

#ifdef _WIN32

std::string stateFolder() {
  const wchar_t* folder = _wgetenv(L"LOCALAPPDATA");
  return folder != nullptr ? nameOf(folder) + "/Pinhole" : "";
}

std::shared_ptr<void> lock(const std::string& file) {
  HANDLE handle = CreateFileW(pathOf(file).c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS, 0, nullptr);
  return handle == INVALID_HANDLE_VALUE ? nullptr : std::shared_ptr<void>(handle, CloseHandle);
}

void reportFailure(const std::string& text) {
  report(text);
  // Started from Explorer, the program has a console of its own, which closes before anyone can read it.
  DWORD process = 0;
  DWORD mode = 0;
  if (GetConsoleProcessList(&process, 1) == 1 && GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0) {
    MessageBoxW(nullptr, pathOf(text).c_str(), L"Pinhole", MB_ICONERROR);
  }
}

std::vector<std::string> argumentsOf(int, char**) {
  SetConsoleOutputCP(CP_UTF8);
  int count = 0;
  wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> arguments;
  for (int i = 1; i < count; ++i) {
    const std::u8string text = std::filesystem::path(wide[i]).u8string();
    arguments.emplace_back(text.begin(), text.end());
  }
  LocalFree(wide);
  return arguments;
}

#else

std::string stateFolder() {
  const char* home = std::getenv("HOME");
#ifdef __APPLE__
  return home != nullptr ? std::string(home) + "/Library/Application Support/Pinhole" : "";
#else
  if (const char* state = std::getenv("XDG_STATE_HOME"); state != nullptr && state[0] == '/') {
    return std::string(state) + "/pinhole";
  }
  return home != nullptr ? std::string(home) + "/.local/state/pinhole" : "";
#endif
}

std::shared_ptr<void> lock(const std::string& file) {
  const int descriptor = open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (descriptor < 0) return nullptr;
  std::shared_ptr<void> held(new int(descriptor), [](int* number) {
    close(*number);
    delete number;
  });
  return flock(descriptor, LOCK_EX | LOCK_NB) == 0 ? held : nullptr;
}

void reportFailure(const std::string& text) {
  report(text);
}

std::vector<std::string> argumentsOf(int argc, char** argv) {
  return {argv + 1, argv + argc};
}

#endif

}  // namespace pinhole::os
