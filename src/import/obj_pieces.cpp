#include "import/obj_pieces.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <sstream>
#include <utility>

#include "geometry/parallel.h"
#include "import/limits.h"
#include "import/text.h"

namespace pinhole {
namespace {

constexpr std::size_t kPieceBytes = 1 << 18;

/// Cuts a file into runs of whole lines, so that it is never all in memory.
class ChunkReader {
 public:
  ChunkReader(const Files& files, const std::string& name) : file_(files.open(name, kMaxModelBytes)) {
    readInto(carried_, 3);
    // Only after a UTF-16 mark does more than the start need decoding.
    if (carried_.starts_with('\xFF') || carried_.starts_with('\xFE')) readInto(carried_, file_.size);
    carried_ = decodeText(std::move(carried_), name);
    if (carried_.size() <= 3) return;
    file_.size = carried_.size();
    file_.stream = std::make_unique<std::istringstream>(std::exchange(carried_, {}));
    read_ = 0;
  }

  std::uint64_t size() const { return file_.size; }
  bool done() const { return read_ == file_.size && carried_.empty(); }

  void next(std::string& text) {
    text = carried_;
    carried_.clear();
    while (true) {
      const std::size_t searched = text.size();
      readInto(text, kPieceBytes);
      if (read_ == file_.size) return;
      for (std::size_t end = text.size() - 1; end-- > searched;) {
        const bool lineEnd = text[end] == '\n' || (text[end] == '\r' && text[end + 1] != '\n');
        if (!lineEnd || wrapsAt(text, end)) continue;
        carried_.assign(text, end + 1);
        text.resize(end + 1);
        return;
      }
    }
  }

 private:
  void readInto(std::string& text, std::uint64_t most) {
    const auto count = static_cast<std::size_t>(std::min(most, file_.size - read_));
    text.resize(text.size() + count);
    if (!file_.stream->read(text.data() + text.size() - count, static_cast<std::streamsize>(count))) {
      throw Fault(0, "the file could not be read to its end");
    }
    read_ += count;
  }

  OpenFile file_;
  std::uint64_t read_ = 0;
  std::string carried_;  ///< The start of the next piece.
};

/// Threads that each cut a piece off and parse it. Whichever finishes the oldest piece hands on all that are ready.
class ParallelParser {
 public:
  ParallelParser(ChunkReader& cutter, const PieceTaker& take) : cutter_(cutter), take_(take) {}

  /// Throws what went wrong first in the file.
  void run() {
    const auto pieces = static_cast<std::size_t>(1 + cutter_.size() / kPieceBytes);
    inParallel(
        pieces, [&](std::size_t, std::size_t) { work(); }, 1);
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  struct Slot {
    ObjPiece piece;
    bool parsed = false;
    std::exception_ptr failure;
  };

  void work() {
    std::unique_lock lock(mutex_);
    try {
      while (true) {
        changed_.wait(lock, [&] { return failure_ || started_ < handed_ + slots_.size(); });
        if (failure_ || cutter_.done()) return;
        Slot& slot = slots_[started_++ % slots_.size()];
        cutter_.next(slot.piece.text);
        lock.unlock();
        parse(slot);
        lock.lock();
        slot.parsed = true;
        handOnReady();
        changed_.notify_all();
      }
    } catch (...) {
      failure_ = std::current_exception();
      changed_.notify_all();
    }
  }

  static void parse(Slot& slot) {
    try {
      parseObjPiece(slot.piece);
    } catch (...) {
      slot.failure = std::current_exception();
    }
  }

  void handOnReady() {
    for (; !failure_ && std::exchange(slots_[handed_ % slots_.size()].parsed, false); ++handed_) {
      Slot& slot = slots_[handed_ % slots_.size()];
      try {
        if (slot.failure) std::rethrow_exception(slot.failure);
      } catch (const Fault& fault) {
        throw Fault(linesHanded_ + fault.line, fault.what());
      }
      linesHanded_ += slot.piece.lineCount;
      bytesLeft_ -= std::min<std::uint64_t>(bytesLeft_, slot.piece.text.size());
      take_(slot.piece, bytesLeft_, 1 - static_cast<double>(bytesLeft_) / static_cast<double>(cutter_.size()));
    }
  }

  ChunkReader& cutter_;
  const PieceTaker& take_;
  std::vector<Slot> slots_{2 * workerCount()};
  std::mutex mutex_;
  std::condition_variable changed_;
  std::size_t started_ = 0;
  std::size_t handed_ = 0;
  std::size_t linesHanded_ = 0;
  std::uint64_t bytesLeft_ = cutter_.size();
  std::exception_ptr failure_;
};

}  // namespace

void parseInPieces(const Files& files, const std::string& name, const PieceTaker& take) {
  ChunkReader cutter(files, name);
  ParallelParser(cutter, take).run();
}

}  // namespace pinhole
