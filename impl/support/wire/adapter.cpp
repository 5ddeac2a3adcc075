#include "wire/adapter.h"

#include <ostream>

#include "os/lines.h"
#include "wire/case_file.h"

namespace plumbline::protocol {
namespace {

Json error_of(const Error& error) { return error_json({Code::Protocol, error.message}); }

/// Starts a session, for a new case or to carry on after a greeting.
using Starter = std::function<Session(bool is_new_case)>;

Starter starter_for(const Adapter& adapter, const Field& greeting) {
  const auto durable = greeting.find("durable");
  if (adapter.start_durably == nullptr || !durable || durable->json() != true) {
    return [&](bool /*is_new_case*/) { return adapter.engines.front().start_case(); };
  }
  return std::bind_front(adapter.start_durably, greeting["state_dir"].text());
}

/// PROTOCOL-1
Result<Json> greet(const Adapter& adapter, std::string_view line, Starter& start) {
  return read_json_text(line, [&](const Field& greeting) {
    Json reply = {{"protocol", "plumbline"},
                  {"version", cases::protocol_version},
                  {"component", adapter.component}};
    for (const auto& [key, ours] : reply.items()) {
      if (greeting[key].json() != ours) {
        greeting[key].reject("this adapter speaks " + to_text(ours));
      }
    }
    start = starter_for(adapter, greeting);
    reply.update({{"name", "plumbline"},
                  {"release", PLUMBLINE_VERSION},
                  {"capabilities", to_list(adapter.capabilities, std::identity())}});
    return reply;
  });
}

/// PROTOCOL-2
Json reply_to(std::string_view line, const Starter& start, Session& session) {
  Json reply = {{"id", nullptr}};
  const auto answer = read_json_text(line, [&](const Field& request) {
    reply["id"] = request["id"].whole<std::uint64_t>();
    Json operation = request.json();
    operation.erase("id");
    if (request["op"].text() != "reset") return session(Field(operation));
    session = start(true);
    return Json::object();
  });
  if (answer) {
    reply["answer"] = *answer;
  } else {
    reply["error"] = error_of(answer.error());
  }
  return reply;
}

}  // namespace

/// PROTOCOL-1 and PROTOCOL-2
Result<> serve(const Adapter& adapter, std::istream& input, std::ostream& output) {
  const auto send = [&](const Json& message) { output << to_text(message) << '\n' << std::flush; };
  Starter start;
  Session session;
  const auto give_up = [&](const Error& error) {
    Json reply = session ? Json{{"id", nullptr}} : Json::object();
    reply["error"] = error_of(error);
    send(reply);
    return refuse(Code::Protocol, error.message);
  };
  while (output) {
    const auto line = os::read_line(input, max_json_bytes);
    if (!line) return give_up(line.error());
    if (!*line) return {};
    if (session) {
      send(reply_to(**line, start, session));
      continue;
    }
    const auto greeting = greet(adapter, **line, start);
    if (!greeting) return give_up(greeting.error());
    session = start(false);
    send(*greeting);
  }
  return refuse(Code::Io, "cannot write a reply");
}

}  // namespace plumbline::protocol
