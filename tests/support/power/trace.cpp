#include "support/power/trace.h"

#include <sstream>

#include <sys/stat.h>

#include "os/process.h"
#include "plumbline/internal/text.h"
#include "support/files.h"

namespace plumbline::support::power {
namespace {

using Kind = Call::Kind;
using Words = std::vector<std::string>;

constexpr const char* traced_calls =
    "trace=openat,close,write,pwrite64,ftruncate,fchmod,fsync,fdatasync,mkdir,rename,unlink,"
    "clone,clone3,vfork";

/// With -xx, strace spells each byte of a string as \x41.
std::string unquoted(const std::string& word) {
  std::string bytes;
  for (std::size_t at = 1; at + 4 < word.size(); at += 4) {
    bytes += static_cast<char>(text::to_integer<int>({&word[at + 2], 2}, 16).value());
  }
  return bytes;
}

unsigned created_mode(const std::string& octal) {
  const mode_t mask = ::umask(0);
  ::umask(mask);
  return text::to_integer<unsigned>(octal, 8).value() & ~mask;
}

/// Follows the program's descriptors and names, to turn each line of strace's into a call on a
/// node.
class Reader {
 public:
  explicit Reader(Trace& trace) : trace_(trace), now_(trace.start) {}

  [[nodiscard]] const Nodes& now() const { return now_; }

  /// As in `pwrite64(3, "\x41", 1, 512)     = 1`.
  void read(const std::string& line) {
    const std::size_t equals = line.rfind(" = ");
    const auto result = text::to_integer<std::size_t>(line.substr(equals + 3));
    if (!result) return;  // It failed.
    const std::string name = line.substr(0, line.find('('));
    std::istringstream inside(
        line.substr(name.size() + 1, line.rfind(')', equals) - name.size() - 1));
    Words words;
    for (std::string word; std::getline(inside >> std::ws, word, ',');) words.push_back(word);
    if (name.starts_with("clone") || name == "vfork") return add({Kind::Command});
    if (name == "openat") return open(words, *result);
    if (name == "mkdir" || name == "rename" || name == "unlink") return change_name(name, words);
    if (files_.contains(words[0])) use_descriptor(name, words, *result);
  }

 private:
  struct Place {
    std::size_t folder;
    std::string name;
  };
  struct File {
    std::size_t node;
    std::size_t offset = 0;
  };

  /// Nothing if it is not in the modelled folder. The name of that folder itself is ".".
  [[nodiscard]] std::optional<Place> place_of(const std::string& word) const {
    os::Path path = (trace_.folder / unquoted(word)).lexically_normal();
    if (!path.has_filename()) path = path.parent_path();
    path = path.lexically_relative(trace_.folder);
    if (*path.begin() == "..") return std::nullopt;
    Place place{0, path.filename()};
    for (const os::Path& name : path.parent_path()) {
      place.folder = now_[place.folder].names.at(name);
    }
    return place;
  }

  void add(const Call& call) {
    call.apply_to(now_);
    trace_.calls.push_back(call);
  }

  void create(const Place& place, const Node& node) {
    now_.push_back(node);
    trace_.start.push_back(node);
    add({Kind::Name, place.folder, now_.size() - 1, place.name});
  }

  void open(const Words& words, std::size_t descriptor) {
    const auto place = words[0] == "AT_FDCWD" ? place_of(words[1]) : std::nullopt;
    if (!place) return;
    if (place->name != "." && !now_[place->folder].names.contains(place->name)) {
      create(*place, {false, created_mode(words.at(3))});
    }
    const std::size_t node = place->name == "." ? 0 : now_[place->folder].names.at(place->name);
    if (words[2].contains("O_TRUNC")) add({Kind::Truncate, node});
    files_[std::to_string(descriptor)] = {node};
  }

  void change_name(const std::string& name, const Words& words) {
    const auto place = place_of(words[0]);
    if (!place) return;
    if (name == "mkdir") return create(*place, {true, created_mode(words[1])});
    if (name == "unlink") return add({Kind::Name, place->folder, 0, "", place->name});
    const Place to = place_of(words[1]).value();
    if (to.folder != place->folder) {
      throw std::runtime_error("a rename between folders is not modelled");
    }
    add({Kind::Name, to.folder, now_[to.folder].names.at(place->name), to.name, place->name});
  }

  void use_descriptor(const std::string& name, const Words& words, std::size_t result) {
    auto& [node, offset] = files_.at(words[0]);
    if (name == "write" || name == "pwrite64") {
      const std::size_t at =
          name == "write" ? std::exchange(offset, offset + result) : std::stoul(words[3]);
      add({Kind::Write, node, at, unquoted(words[1]).substr(0, result)});
    }
    if (name == "ftruncate") add({Kind::Truncate, node, std::stoul(words[1])});
    if (name == "fchmod") add({Kind::Mode, node, std::stoul(words[1], nullptr, 8)});
    if (name.ends_with("sync")) add({Kind::Sync, node});
    if (name == "close") files_.erase(words[0]);
  }

  Trace& trace_;
  Nodes now_;
  std::map<std::string, File> files_;
};

}  // namespace

/// EVIDENCE-17
Trace trace(const os::Command& command, const std::set<std::string>& outside) {
  const os::Path folder = os::real_path(command.directory);
  Trace traced{folder, outside, read_folder(folder, outside), {}};
  const Folder elsewhere;
  os::Command strace = command;
  strace.arguments.insert(strace.arguments.begin(),
                          {"strace", "-o", elsewhere / "calls", "-qq", "-xx", "-s", "1000000", "-e",
                           "signal=none", "-e", traced_calls});
  strace.environment["ASAN_OPTIONS"] = "detect_leaks=0";  // That cannot work in a traced process.
  const os::Finished finished = must(os::run(strace, std::chrono::seconds(50)));
  if (!finished.exit.succeeded()) {
    throw std::runtime_error("the traced command " + finished.exit.describe() +
                             finished.last_words());
  }
  Reader reader(traced);
  std::istringstream lines(contents(elsewhere / "calls"));
  for (std::string line; std::getline(lines, line);) reader.read(line);
  if (spelling_of(tree_of(reader.now())) != spelling_of(tree_of(read_folder(folder, outside)))) {
    throw std::runtime_error("replaying the whole trace does not give the real disk");
  }
  return traced;
}

}  // namespace plumbline::support::power
