// `plumbcheck schema` (PROTOCOL-4).
#include "common/registry.h"
#include "plumbcheck/commands/commands.h"

namespace plumbline::evidence {

/// PROTOCOL-4
Result<> schema(const std::string& component, Console& console) {
  const auto oracle = oracles::find_oracle(component);
  if (!oracle) return refuse(Code::Usage, oracle.error().message);
  const std::string text = oracle->schema(component);
  console.print(text);
  console.json() = Json::parse(text);
  return {};
}

}  // namespace plumbline::evidence
