#pragma once

#include "overlay/readout.h"
#include "platform/storage.h"
#include "scene/editor.h"
#include "ui/purpose.h"
#include "ui/share.h"

// What the interface asks of the application, and what it is told.

namespace pinhole {
class Tutor;
}

namespace pinhole::ui {

/// Remembered between runs. None of it reaches a scene or `pinhole render`.
struct Preferences {
  bool light = false;
  double scale = 1;
  bool pointerHighlight = false;
  bool tourOffered = false;
  bool modelOnly = false;  ///< Models that are opened alone get the model layout.
  std::string monitor;
  std::string site;  ///< The address of the browser build that links lead to.
  std::vector<std::string> recent;
  std::string student;  ///< The id from which exercises get their numbers.

  bool operator==(const Preferences&) const = default;
};

constexpr double kSmallestScale = 0.5;
constexpr double kLargestScale = 4;

/// Where a handout has its answers.
enum class Answers { folded, shown, none };

/// For a picture, and for a handout.
struct ExportOptions {
  glm::ivec2 size{1920, 1080};
  std::optional<Layout> layout;  ///< Else as on screen.
  bool clear = false;
  Answers answers = Answers::folded;
};

struct Message {
  std::string text;
  bool error = false;

  bool operator==(const Message&) const = default;
};

struct Status {
  std::string problem;  ///< Why the scene cannot be drawn; the last one that could is on screen.
  std::string shaderError;
  std::vector<Message> messages;  ///< They stay until dismissed.
  std::string loading;            ///< What is being read, if anything is.
  float progress = 0;
  std::vector<std::string> unread;   ///< What the scene lacks since its reading was cancelled.
  std::vector<std::string> outside;  ///< The files that an export may pack only if the user agrees.
  std::string recoverable;           ///< The name and time of unsaved work that an earlier run left, if one did.
};

struct LessonEntry {
  std::string name;
  std::string title;
};

struct ShaderFile {
  std::string name;
  std::string original;
};

/// A request that fails leaves a message in the status.
class Host {
 public:
  virtual ~Host() = default;

  /// Shows the system's own file picker, which later calls `use`. Returns false if there is none.
  virtual bool pick(Purpose purpose, const std::string& suggestedName) = 0;
  /// Reads or writes the files. To open no files is to open the default scene.
  virtual void use(Purpose purpose, const std::vector<std::string>& files) = 0;
  /// Whether saving would replace what another program, or another window, has written.
  virtual bool changedOnDisk() = 0;
  /// The answer to `Status::outside`: pack those files or leave them out; nothing gives the export up.
  virtual void consent(std::optional<bool> pack) = 0;
  virtual void cancelLoading() = 0;
  virtual void resumeLoading() = 0;
  virtual const Storage& storage() = 0;
  virtual void recover(bool restore) = 0;
  virtual void quit() = 0;

  /// Moves EYE and AT so that all objects show.
  virtual void fit() = 0;
  virtual void setFullScreen(bool on) = 0;
  virtual std::vector<std::string> monitors() = 0;

  virtual std::string commandLine() = 0;
  virtual Share share() = 0;
  virtual const std::vector<LessonEntry>& lessons() = 0;
  virtual const std::vector<LessonEntry>& sheets() = 0;
  /// The GL name of a texture that shows a step of the open lesson; 0 until it has been drawn.
  virtual unsigned thumbnail(std::size_t step, glm::ivec2 size) = 0;
  /// That of a texture with this image, until a frame goes by in which it is not asked for.
  virtual unsigned texture(const std::shared_ptr<const Image>& image) = 0;
  virtual Tutor& tutor() = 0;
  virtual std::vector<ShaderFile> shaderFiles(const Frame& frame) = 0;
  /// Whether a file's name is one that can be opened for that purpose.
  virtual bool suits(Purpose purpose, std::string_view name) = 0;
};

}  // namespace pinhole::ui
