#pragma once

#include "app/loader.h"
#include "app/surface_jobs.h"

// Saving and exporting from the window.

namespace pinhole {

/// Throws InputError if writing `output` would replace one of the files that were read for it.
void refuseToReplace(const Storage& storage, const std::string& output, const std::set<std::string>& inputs);

/// A request that fails leaves a message in the status and every file as it was.
class Saver {
 public:
  Saver(WorkspaceState& state, Loader& loader, const SurfaceJobs& surfaces)
      : state_(state), loader_(loader), surfaces_(surfaces) {}

  /// For `Purpose::save` and after.
  void request(ui::Purpose purpose, const std::string& file);
  /// The user's answer to `Status::outside`; `ask` drops the request.
  void consent(OutsideFiles answer);

  /// Goes on with the requests that have all they need. Call it between frames, with a context current.
  void proceed(const Scene& shown, const ui::ExportOptions& options);
  /// Whether `proceed` has something to do.
  bool due() const;
  /// Whether a request is neither done nor dropped.
  bool busy() const { return !requests_.empty() || awaitingConsent_ || !packing_.expired(); }

  // The application, which has the student's work and the GPU, provides these.
  std::function<std::string()> handIn;
  std::function<Document(const Document&)> studentsCopyOf;

 private:
  struct Request {
    ui::Purpose purpose;
    std::string file;
    OutsideFiles outside = OutsideFiles::ask;
  };

  static bool isDrawn(const Request& request);
  void write(const Request& request, const Scene& shown, const ui::ExportOptions& options);
  void writePacked(const Request& request, const Document& document);
  void finish(const Request& request, const std::string& bytes, const std::string& remark = {});

  WorkspaceState& state_;
  Loader& loader_;
  const SurfaceJobs& surfaces_;
  std::vector<Request> requests_;
  std::optional<Request> awaitingConsent_;
  std::weak_ptr<void> packing_;
};

}  // namespace pinhole
