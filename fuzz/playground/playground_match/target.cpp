// Any texts as old and new prompts, against the model, with no generator to tidy them.
// They are split by 0x01, and are old and new in turn.
#include "playground/oracle.h"
#include "playground/wire/reference.h"
#include "plumbline/internal/text.h"
#include "support/fuzz.h"

using namespace plumbline;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static support::Campaign campaign("playground");
  const std::string_view bytes = support::as_text(data, size);
  if (size > 500 || !text::is_valid(bytes)) return -1;
  cases::playground::Match match;
  for (const std::string_view text : support::split(bytes, '\1')) {
    (match.old_texts.size() > match.new_texts.size() ? match.new_texts : match.old_texts)
        .emplace_back(text);
  }
  campaign.compare<oracles::Playground, protocol::Playground>({match});
  return 0;
}
