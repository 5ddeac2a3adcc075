// A folder of sources with a store, and an editor that talks to `serve` there.
#pragma once

#include "support/disk.h"
#include "support/test.h"

namespace plumbline::playground {

class Workspace : public support::Folder {
 public:
  [[nodiscard]] os::Command command(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {support::program_path("plumbline"), "playground"});
    arguments.insert(arguments.end(), {"--store", "store.db"});
    return {arguments, {}, path()};
  }
  support::Ran run(std::vector<std::string> arguments) const {
    return support::run(command(std::move(arguments)));
  }

  /// Each file that was scanned, by its path from here.
  std::map<std::string, Json> scan() const {
    std::map<std::string, Json> files;
    for (const Json& file : Json(run({"scan", ".", "--json"}).json().at("files"))) {
      files[std::filesystem::relative(file["path"], path())] = file;
    }
    return files;
  }

  void git(std::vector<std::string> words) const {
    words.insert(words.begin(), {"git", "-c", "user.name=a", "-c", "user.email=a@example.com"});
    const support::Ran ran = support::run({words, {}, path()});
    EXPECT_TRUE(ran.exit.succeeded()) << testing::PrintToString(ran);
  }

  void sql(const char* statement) const { support::run_sql(*this / "store.db", statement); }
};

inline std::string first_id(const Json& file) { return file.at("prompts").at(0).at("id"); }

inline std::vector<std::string> column(const Json& rows, const char* key) {
  return Field(rows).list([&](const Field& row) { return row[key].text(); });
}

class Editor {
 public:
  explicit Editor(const Workspace& here)
      : server_(must(os::Child::start(here.command({"serve"})))) {}
  Editor(const Editor&) = delete;
  Editor& operator=(const Editor&) = delete;
  /// One that is killed would leave no counts of coverage.
  ~Editor() { std::ignore = server_.finish(os::Clock::now() + std::chrono::seconds(45)); }

  void tell(const std::string& type, const Json& payload = nullptr) {
    server_.write(to_text({{"type", type}, {"payload", payload}}) + "\r\n");
  }
  Json exchange(const std::string& line) {
    server_.write(line);
    return must(parse_json(must(server_.read_line(os::Clock::now() + std::chrono::seconds(45)))));
  }
  /// The state that comes next.
  Json ask(const std::string& type, const Json& payload = nullptr) {
    tell(type, payload);
    const Json reply = exchange("\n");
    EXPECT_EQ(reply["type"], "playground-ext-state") << reply;
    return reply.value("payload", Json());
  }

 private:
  os::Child server_;
};

}  // namespace plumbline::playground
