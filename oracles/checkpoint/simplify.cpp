// Every form offered is shorter, or as long with a field nearer its simplest value.
#include <utility>
#include <variant>

#include "checkpoint/archive.h"
#include "checkpoint/oracle.h"

namespace plumbline::oracles {
namespace checkpoint {
namespace {

using namespace cases::checkpoint;
using Forms = std::vector<Operation>;

std::vector<std::string> simpler_texts(const std::string& text) {
  std::vector<std::string> texts;
  if (text.size() > 1) texts.emplace_back("a");
  for (std::size_t dropped = text.size() / 2; dropped > 0; dropped /= 2) {
    std::size_t size = text.size() - dropped;
    while (size > 0 && is_continuation(text[size])) --size;
    if (size > 0) texts.push_back(text.substr(0, size));
  }
  if (text.find_first_not_of('a') != std::string::npos) texts.emplace_back(text.size(), 'a');
  return texts;
}

template <class Op>
Forms with_simpler_text(const Op& operation, std::string Op::* field) {
  Forms forms;
  for (std::string& text : simpler_texts(operation.*field)) {
    Op form = operation;
    form.*field = std::move(text);
    forms.emplace_back(std::move(form));
  }
  return forms;
}

/// The same run with less in it. It may break a rule, and is then a shorter bad archive.
std::vector<Image> smaller_images(const Image& image) {
  std::vector<Image> images;
  if (image.memory) {
    images.emplace_back(image).memory.reset();
    if (!image.memory->answers.empty()) images.emplace_back(image).memory->answers.clear();
  }
  for (const List list : lists) {
    const std::size_t size = image[list].size();
    for (std::size_t dropped = size; dropped > 0; dropped /= 2) {
      images.emplace_back(image)[list].resize(size - dropped);
    }
    if (size > 1) {
      std::vector<Entry>& entries = images.emplace_back(image)[list];
      entries.erase(entries.begin());
    }
  }
  return images;
}

Forms simpler(const Create& create) {
  const std::uint8_t factor = create.ceiling_factor;
  Forms forms;
  if (factor != 1) forms.emplace_back(Create{1});
  if (factor > 2) forms.emplace_back(Create{2});
  if (factor > max_factor + 1) forms.emplace_back(Create{max_factor + 1});
  return forms;
}

Forms simpler(const Complete& complete) { return with_simpler_text(complete, &Complete::step); }

Forms simpler(const Completed& query) { return with_simpler_text(query, &Completed::step); }

Forms simpler(const RecordEvidence& evidence) {
  return with_simpler_text(evidence, &RecordEvidence::reference);
}

Forms simpler(const Correct& correct) {
  Forms forms = with_simpler_text(correct, &Correct::text);
  if (correct.kind != Correct::Kind::Override) forms.emplace_back(Correct{.text = correct.text});
  return forms;
}

Forms simpler(const ObserveEffect& effect) {
  Forms forms = with_simpler_text(effect, &ObserveEffect::reference);
  if (effect.kind != ObserveEffect::Kind::NotApplied) {
    forms.emplace_back(ObserveEffect{.reference = effect.reference});
  }
  return forms;
}

Forms simpler(const Claim& claim) {
  Forms forms;
  for (std::size_t i = 0; i < claim.references.size(); ++i) {
    Claim form = claim;
    form.references.erase(form.references.begin() + static_cast<std::ptrdiff_t>(i));
    forms.emplace_back(std::move(form));
  }
  for (std::size_t i = 0; i < claim.references.size(); ++i) {
    for (std::string& text : simpler_texts(claim.references[i])) {
      Claim form = claim;
      form.references[i] = std::move(text);
      forms.emplace_back(std::move(form));
    }
  }
  return forms;
}

Forms simpler(const FromRecord& record) {
  Forms forms;
  if (const auto image = decode(record.bytes)) {
    for (const Image& smaller : smaller_images(*image)) {
      forms.emplace_back(FromRecord{encode(smaller)});
    }
    return forms;
  }
  // A right envelope is kept right, or every shorter form would fail at the checksum instead.
  const auto payload = unseal(record.bytes);
  const std::string_view bytes = payload.value_or(record.bytes);
  for (std::size_t dropped = bytes.size(); dropped > 0; dropped /= 2) {
    const std::string_view kept = bytes.substr(0, bytes.size() - dropped);
    forms.emplace_back(FromRecord{payload ? seal(kept) : std::string(kept)});
  }
  return forms;
}

Forms simpler(const Show&) { return {}; }
Forms simpler(const Reload&) { return {}; }
Forms simpler(const ToRecord&) { return {}; }

}  // namespace
}  // namespace checkpoint

std::vector<cases::Checkpoint::Operation> Checkpoint::simplify(
    const Component::Operation& operation) {
  return std::visit([](const auto& one) { return checkpoint::simpler(one); }, operation);
}

}  // namespace plumbline::oracles
