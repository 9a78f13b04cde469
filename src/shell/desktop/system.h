#pragma once

#include <memory>
#include <string>
#include <vector>

// What differs between Linux, macOS and Windows.

namespace pinhole::os {

/// The usual place for a program's own state; empty if the user has no home.
std::string stateFolder();

/// The browser build as one page: the file that PINHOLE_PAGE names, or else the standalone.html that was installed or
/// built with the program. Throws InputError if there is none.
std::string pageTemplate();

/// Null if another process holds the file.
std::shared_ptr<void> lock(const std::string& file);

/// Writes a line to standard error. Control characters, which a terminal would obey, become question marks.
void report(std::string text);

/// Says why the program ends: on standard error, and in a dialog where nobody would see that.
void reportFailure(const std::string& text);

/// Has large blocks of memory go back to the system as soon as they are freed.
void returnFreedMemory();

/// The arguments after the program's name, as UTF-8.
std::vector<std::string> argumentsOf(int argc, char** argv);

}  // namespace pinhole::os
