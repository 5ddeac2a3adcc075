// Archives of format 1, whole and damaged. The core and the model accept the same bytes, and
// whatever decodes encodes to those bytes.
#include "checkpoint/archive.h"
#include "checkpoint/oracle.h"
#include "checkpoint/wire/reference.h"
#include "support/fuzz.h"
#include "support/mutator.h"

using namespace plumbline;
using support::Campaign;
using support::Mutator;
namespace model = oracles::checkpoint;

namespace {

void change_image(Mutator& mutator, model::Image& image) {
  const std::size_t kind = mutator.below(8);
  if (kind == 0) {
    image.factor = static_cast<std::uint8_t>(mutator.below(18));
  } else if (kind == 1 && image.memory && mutator.one_in(4)) {
    image.memory.reset();
  } else if (kind == 1) {
    model::FlowMemory& memory = image.memory ? *image.memory : image.memory.emplace();
    memory.acknowledged = mutator.below(3);
    memory.answers += static_cast<char>(mutator.below(3));
  } else {
    mutator.change(mutator.pick(image.entries), [&](model::Entry& entry) {
      if (mutator.one_in(4)) entry.kind = static_cast<std::uint8_t>(mutator.below(4));
      Mutator::change(entry.text);
    });
  }
}

void change_archive(Mutator& mutator, std::string& bytes) {
  std::string payload(model::payload_of(bytes));
  if (mutator.one_in(4)) {
    Mutator::change(payload);
    bytes = mutator.one_in(16)
                ? model::seal_as(static_cast<std::uint32_t>(mutator.below(4)), payload)
                : model::seal(payload);
    return;
  }
  model::Image image = model::decode(model::seal(payload)).value_or(model::Image());
  change_image(mutator, image);
  bytes = model::encode(image);
}

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
  return Mutator::run(data, size, most, seed, change_archive);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static Campaign campaign("checkpoint", {"CHECKPOINT-11", "CHECKPOINT-12"});
  using namespace cases::checkpoint;
  const std::string bytes(support::as_text(data, size));
  // The model's notes are not counted, since `show` cites lists to which nothing here was done.
  const oracles::Case<oracles::Checkpoint> operations = {FromRecord{bytes}, Show{}};
  if (oracles::Notes notes;
      !support::agrees<oracles::Checkpoint, protocol::Checkpoint>(operations, notes)) {
    Campaign::fail(
        support::explain_disagreement<oracles::Checkpoint, protocol::Checkpoint>(operations));
  }
  const auto run = checkpoint::from_record(bytes);
  campaign.bear_on(run ? 11 : 12);
  if (model::unseal(bytes)) campaign.reach("past the framing");
  campaign.reach(run ? "decoded" : "refused");
  Campaign::require(!run || to_record(*run).value_or("") == bytes, "it encodes to other bytes");
  return 0;
}
