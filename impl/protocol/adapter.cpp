#include "protocol/adapter.h"

#include <ostream>

#include "cases/case_file.h"
#include "os/lines.h"

namespace plumbline::protocol {
namespace {

Json error_of(const Error& error) { return error_json({Code::Protocol, error.message}); }

Result<Json> greet(const Adapter& adapter, std::string_view line) {
  return read_json_text(line, [&](const Field& greeting) {
    Json reply = {{"protocol", "plumbline"},
                  {"version", cases::protocol_version},
                  {"component", adapter.component}};
    for (const auto& [key, ours] : reply.items()) {
      if (greeting[key].json() != ours) {
        greeting[key].reject("this adapter speaks " + to_text(ours));
      }
    }
    reply.update({{"name", "plumbline"},
                  {"release", PLUMBLINE_VERSION},
                  {"capabilities", to_list(adapter.capabilities, std::identity())}});
    return reply;
  });
}

Json reply_to(std::string_view line, const Adapter& adapter, Session& session) {
  Json reply = {{"id", nullptr}};
  const auto answer = read_json_text(line, [&](const Field& request) {
    reply["id"] = request["id"].whole<std::uint64_t>();
    Json operation = request.json();
    operation.erase("id");
    if (request["op"].text() != "reset") return session(Field(operation));
    session = adapter.start_case();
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

Result<> serve(const Adapter& adapter, std::istream& input, std::ostream& output) {
  const auto send = [&](const Json& message) { output << to_text(message) << '\n' << std::flush; };
  const auto give_up = [&](const Error& error) {
    send({{"error", error_of(error)}});
    return refuse(Code::Protocol, error.message);
  };
  Session session;
  while (output) {
    const auto line = os::read_line(input, max_json_bytes);
    if (!line) return give_up(line.error());
    if (!*line) return {};
    if (session) {
      send(reply_to(**line, adapter, session));
      continue;
    }
    const auto greeting = greet(adapter, **line);
    if (!greeting) return give_up(greeting.error());
    send(*greeting);
    session = adapter.start_case();
  }
  return refuse(Code::Io, "cannot write a reply");
}

}  // namespace plumbline::protocol
