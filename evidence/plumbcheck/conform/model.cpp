#include "plumbcheck/conform/model.h"

#include <fmt/format.h>

#include "plumbcheck/conform/adapter_process.h"
#include "plumbcheck/conform/numbers.h"
#include "plumbcheck/conform/simplify_json.h"

namespace plumbline::evidence {
namespace {

class BuiltInModel final : public Model {
 public:
  explicit BuiltInModel(oracles::JsonOracle oracle) : oracle_(oracle) {}

  Result<std::vector<oracles::Expectation>> expect(const Case& operations) override {
    return oracle_.expect(operations);
  }
  [[nodiscard]] Result<Json> canonical(const Json& operation, const Json& answer) const override {
    return oracle_.canonical(operation, answer);
  }
  [[nodiscard]] Case simplify(const Json& operation) const override {
    return oracle_.simplify(operation);
  }

  Result<Case> generate(std::mt19937& random) override {
    // As many bytes as the property tests draw, so that the same classes of case are reached.
    std::vector<std::uint8_t> bytes(random() % 601);
    for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random());
    return oracle_.generate(bytes);
  }

 private:
  oracles::JsonOracle oracle_;
};

/// With its keys in order, and one spelling for each number.
Json in_order(const Json& value) {
  if (value.is_number_float()) return as_whole_if_it_is(value.get<double>());
  if (value.is_array()) return to_list(value, in_order);
  if (!value.is_object()) return value;
  std::map<std::string, Json> members;
  for (const auto& [key, member] : value.items()) members.emplace(key, in_order(member));
  return members;
}

/// PROTOCOL-14
Json tidied(const Json& answer) {
  Json tidy = in_order(answer);
  if (tidy.contains("error") && tidy["error"].is_object()) tidy["error"].erase("message");
  return tidy;
}

Json read_outside_operation(const Field& field) {
  std::ignore = field["op"].text();
  if (field.find("id")) {
    field.reject("an operation cannot have a field \"id\", which is the protocol's");
  }
  return field.json();
}

class OutsideModel final : public Model {
 public:
  OutsideModel(const std::string& contract, const std::string& command,
               os::Clock::duration timeout) {
    if (!command.empty()) {
      process_.emplace(contract, std::vector<std::string>{"sh", "-c", command}, timeout,
                       "the model");
    }
  }

  Result<> greet() {
    if (!process_) return {};
    const auto greeting = process_->start(false);
    if (!greeting) return std::unexpected(greeting.error());
    description_ = greeting->description();
    return {};
  }

  /// PROTOCOL-14
  Result<std::vector<oracles::Expectation>> expect(const Case& operations) override {
    if (const auto read = read_json(
            operations, [](const Field& all) { return all.list(read_outside_operation); });
        !read) {
      return refuse(read.error().code, "operations" + read.error().message);
    }
    std::vector<oracles::Expectation> expected;
    if (!process_) return std::vector<oracles::Expectation>(operations.size());
    if (const auto reset = ask({{"op", "reset"}}); !reset) return std::unexpected(reset.error());
    for (const Json& operation : operations) {
      auto reply = ask(operation);
      if (!reply) return std::unexpected(reply.error());
      expected.push_back({tidied(reply->answer), std::move(reply->requirements)});
      std::ranges::transform(reply->also, std::back_inserter(expected.back().also), tidied);
    }
    return expected;
  }

  [[nodiscard]] Result<Json> canonical(const Json& /*operation*/,
                                       const Json& answer) const override {
    return tidied(answer);
  }
  [[nodiscard]] Case simplify(const Json& operation) const override {
    return simpler_operations(operation);
  }
  [[nodiscard]] std::string description() const override { return description_; }

  /// PROTOCOL-14
  Result<Case> generate(std::mt19937& random) override {
    // Small enough for any language's integers.
    const auto reply = ask({{"op", "generate"}, {"seed", random() >> 1U}});
    if (!reply) return std::unexpected(reply.error());
    auto operations = read_json(reply->answer, [](const Field& field) {
      return field["operations"].list(read_outside_operation);
    });
    if (operations) return operations;
    return refuse(Code::Protocol,
                  "the model's answer to generate is wrong: " + operations.error().message);
  }

 private:
  Result<Reply> ask(const Json& operation) {
    if (auto running = greet(); !running) return std::unexpected(running.error());
    auto reply = process_->ask(operation);
    if (reply) return reply;
    const Code code = reply.error().code == Code::Unsupported ? Code::Protocol : reply.error().code;
    return refuse(code, fmt::format("the model failed on {}: {}", to_text(operation).substr(0, 300),
                                    reply.error().message));
  }

  std::optional<AdapterProcess> process_;
  std::string description_;
};

}  // namespace

std::unique_ptr<Model> built_in_model(oracles::JsonOracle oracle) {
  return std::make_unique<BuiltInModel>(oracle);
}

Result<std::unique_ptr<Model>> outside_model(const std::string& contract,
                                             const std::string& command,
                                             os::Clock::duration timeout) {
  auto model = std::make_unique<OutsideModel>(contract, command, timeout);
  if (auto greeted = model->greet(); !greeted) return std::unexpected(greeted.error());
  return model;
}

}  // namespace plumbline::evidence
