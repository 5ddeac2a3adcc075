#include "plumbcheck/conform/case_source.h"

namespace plumbline::evidence {

Result<Case> CaseSource::next() {
  // A case may be all about a feature that is left out. Then another is drawn, if one comes soon.
  for (int tries = 1;; ++tries) {
    auto drawn = contract_.model->generate(random_);
    if (!drawn) return drawn;
    auto narrowed = without_.narrow(std::move(*drawn), *contract_.model);
    if (!narrowed) return std::unexpected(narrowed.error());
    if (!narrowed->operations.empty() || tries == 20) return std::move(narrowed->operations);
  }
}

Result<Case> CaseSource::next_with_kills() {
  auto drawn = next();
  if (!drawn) return drawn;
  Case& operations = *drawn;
  // A kill is most telling just after a change, so the operations that only look are left out.
  std::erase_if(operations, [&](const Json& each) { return contract_.is_query(each); });
  operations.resize(std::min<std::size_t>(operations.size(), 1 + (random_() % 10)));
  const Json kill = {{"op", "kill"}};
  Json last = kill;
  if (!operations.empty() && random_() % 3 != 0) {
    // From before it is read to after it is synced, on a fast disk or a slow one.
    const auto longest = 64U << (random_() % 8);
    last.update({{"during", operations.back()}, {"microseconds", random_() % longest}});
    operations.pop_back();
  }
  operations.insert(
      operations.end() - static_cast<std::ptrdiff_t>(random_() % (operations.size() + 1)), kill);
  operations.push_back(last);
  return drawn;
}

}  // namespace plumbline::evidence
