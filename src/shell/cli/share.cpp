#include <cstdio>

#include "app/exports.h"
#include "app/sharing.h"
#include "pipeline/views.h"
#include "shell/cli/cli_session.h"
#include "shell/desktop/system.h"

// The commands that reach a class: `link` and `publish`.

namespace pinhole::cli {

namespace {
constexpr int kPixelsToAModule = 12;
}

void link(const SceneOptions& scene, const LinkOptions& options) {
  CliSession cli(scene, CliSession::Needs::nothing);
  const Framing framing = cli.format.framing();
  Editor editor(cli.session);
  editor.pin = pinFor(cli.assets, framing);
  editor.aspectOnScreen = [&] { return cameraAspectOf(cli.session.scene, framing.area, framing.gap); };
  const std::string site = options.site.empty() ? cli.session.document.site : options.site;
  if (!isSiteAddress(site))
    throw UsageError("--site: expected the address of the browser build, starting with https://");
  const ui::Share share = shareOf(editor, site, diskStorage().absolute(options.hosted));
  if (share.url.empty() || (!options.qr.empty() && share.code.empty())) {
    throw std::runtime_error(share.problem + " See pinhole publish, and --hosted.");
  }
  if (!options.qr.empty()) {
    cli.refuseToReplace(options.qr);
    diskStorage().write(options.qr, encodePng(ui::qrCodeOf(share.code, kPixelsToAModule), false));
    if (share.code != share.url) printNotice("the code holds this step alone; the link holds the whole lesson");
  }
  std::puts(share.url.c_str());
}

void publish(const SceneOptions& scene, const PublishOptions& options) {
  if (!lowerCase(options.output).ends_with(".html")) throw UsageError("-o: the name must end in .html");
  const std::string page = os::pageTemplate();
  const CliSession cli(scene, CliSession::Needs::nothing);
  cli.refuseToReplace(options.output);
  diskStorage().write(options.output, publishedPage(page, cli.packedText(scene.start.set, options.outside)));
}

}  // namespace pinhole::cli
