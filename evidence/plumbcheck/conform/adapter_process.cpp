#include "plumbcheck/conform/adapter_process.h"

#include <thread>

#include <fmt/format.h>

#include "plumbcheck/conform/numbers.h"
#include "plumbline/internal/text.h"
#include "wire/case_file.h"

namespace plumbline::evidence {
namespace {

std::unexpected<Error> broken(const Error& why, std::string_view line) {
  return refuse(Code::Protocol, fmt::format("it sent {}: {}", text::quote(line, 200), why.message));
}

Result<Greeting> read_greeting(std::string_view line, const Json& terms) {
  auto greeting = read_json_text(line, [&](const Field& reply) {
    for (const auto& [key, ours] : terms.items()) {
      if (reply[key].json() != ours) reply[key].reject("expected " + to_text(ours));
    }
    const auto release = reply.find("release");
    const auto names = [&](const char* key) {
      const auto list = reply.find_value(key);
      return list ? list->list(&Field::text) : std::vector<std::string>();
    };
    return Greeting{text::one_line(reply["name"].text()),
                    release && release->json().is_string() ? text::one_line(release->text()) : "",
                    names("capabilities"), names("lacks")};
  });
  if (!greeting) return broken(greeting.error(), line);
  return greeting;
}

}  // namespace

/// A process that is still running serves the next case too (PROTOCOL-11).
Result<Greeting> AdapterProcess::start(bool durable) {
  if (child_ && (durable_ || !durable)) return greeting_;
  child_.reset();
  auto state = os::TemporaryFolder::create();
  if (!state) return std::unexpected(state.error());
  state_.emplace(std::move(*state));
  durable_ = durable;
  if (auto launched = launch(); !launched) return std::unexpected(launched.error());
  auto greeting = greet();
  if (greeting) return greeting;
  return refuse(Code::Protocol,
                fmt::format("{} did not greet: {}", role_, greeting.error().message));
}

Result<Greeting> AdapterProcess::restart() {
  if (auto launched = launch(); !launched) return std::unexpected(launched.error());
  return greet();
}

Result<> AdapterProcess::launch() {
  child_.reset();
  auto child = os::Child::start({command_});
  if (!child) return std::unexpected(child.error());
  child_ = std::move(*child);
  return {};
}

Result<Greeting> AdapterProcess::greet() {
  const Json terms = {
      {"protocol", "plumbline"}, {"version", cases::protocol_version}, {"component", component_}};
  Json ours = terms;
  ours["state_dir"] = state_->path().native();
  if (durable_) ours["durable"] = true;
  child_->write(to_text(ours) + '\n');
  const auto line = receive(timeout_);
  auto theirs = line ? read_greeting(*line, terms) : std::unexpected(line.error());
  if (theirs) greeting_ = *theirs;
  if (!theirs) child_.reset();
  return theirs;
}

void AdapterProcess::send(const Json& operation) {
  // Spliced as text, since copying a large operation to add its id would cost more than sending it.
  child_->write(
      fmt::format(R"({{"id":{},{})", ++last_id_,
                  std::string_view(with_large_numbers_unboxed(to_text(operation))).substr(1)) +
      '\n');
}

Result<std::string> AdapterProcess::receive(os::Clock::duration patience) {
  auto line = child_->read_line(os::Clock::now() + patience);
  if (line || line.error().code != Code::CommandFailed) return line;
  const os::Finished finished = child_->finish(os::Clock::now() + std::chrono::seconds(1));
  return refuse(Code::CommandFailed, "it " + finished.exit.describe() + finished.last_words());
}

/// PROTOCOL-7
Result<Reply> AdapterProcess::ask(const Json& operation) {
  send(operation);
  const auto line = receive(patience_);
  const std::string exact = with_large_numbers_boxed(line.value_or(""));
  auto message = line ? parse_json(exact) : std::unexpected(line.error());
  // No right answer has half a character, so spelt out it is a wrong one, and can be shown.
  if (line && !message) {
    message = parse_json(without_lone_surrogates(exact, LoneSurrogate::SpellOut));
  }
  const auto requirements_in = [&](const Field& field) {
    if (field["id"].json() != last_id_) field["id"].reject(fmt::format("expected {}", last_id_));
    if (!field.find("answer") && !field.find("skip")) field.reject("expected an answer");
    if (const auto also = field.find_value("also")) std::ignore = also->items();
    const auto cited = field.find_value("requirements");
    return cited ? cited->list(&Field::text) : std::vector<std::string>();
  };
  auto cited = message ? read_json(*message, requirements_in) : std::unexpected(message.error());
  if (!cited) {
    child_.reset();
    return line ? broken(cited.error(), *line) : std::unexpected(line.error());
  }
  if (message->contains("answer")) {
    const Json also = message->value("also", Json());
    return Reply{std::move((*message)["answer"]), std::move(*cited), {also.begin(), also.end()}};
  }
  const Json& reason = (*message)["skip"];
  return refuse(
      Code::Unsupported,
      "it skipped this: " +
          text::printable(
              (reason.is_string() ? reason.get<std::string>() : to_text(reason)).substr(0, 200)));
}

/// PROTOCOL-5
bool AdapterProcess::interrupt(const Json& operation, std::chrono::microseconds delay) {
  send(operation);
  std::this_thread::sleep_for(delay);
  const std::string said = child_->kill().output;
  child_.reset();
  const auto reply = parse_json(said.substr(0, said.find('\n')));
  return reply && reply->contains("answer");
}

}  // namespace plumbline::evidence
