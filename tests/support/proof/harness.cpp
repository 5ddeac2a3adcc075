#include "support/proof/harness.h"

#include <filesystem>

namespace plumbline::support {

namespace fs = std::filesystem;

Harness::Harness(std::string file, const std::optional<Defect>& defect) : file_(std::move(file)) {
  if (!defect) return;
  std::string text = contents(fs::path(PLUMBLINE_SOURCE) / defect->file);
  const std::size_t at = text.find(defect->from);
  if (at == std::string::npos || at != text.rfind(defect->from)) {
    throw std::runtime_error(defect->file + " must have this once: " + defect->from);
  }
  const std::string changed =
      folder_.write("planted", text.replace(at, defect->from.size(), defect->to));
  planting_ = {"-Xclang", "-remap-file", "-Xclang", defect->file + ";" + changed};
}

prover::Verdict Harness::prove(const std::string& function, const prover::Options& options) {
  // As it is shipped, but stopped before the optimiser, which would hide what is undefined. The IR
  // cannot show a shift whose count was narrowed, or an index that stays inside a larger object, so
  // clang adds those two checks.
  const std::string ir = compile(
      "ir.bc", {"-O2", "-Xclang", "-disable-llvm-passes", "-fno-discard-value-names", "-emit-llvm",
                "-c", "-fsanitize=shift-exponent,array-bounds", "-fsanitize-trap=all"});
  return prover::prove(ir, function, options);
}

Ran Harness::run(const std::string& function, const std::vector<prover::Input>& inputs) {
  // What a harness never calls may need other files, so the linker drops it.
  std::vector<std::string> command = {compile(
      function, {"evidence/prover/native.cpp", "-fsanitize=address,undefined", "-fno-sanitize=vptr",
                 "-fno-sanitize-recover=all", "-ffunction-sections", "-fuse-ld=lld",
                 "-Wl,--gc-sections,--defsym=plumbline_harness=" + function})};
  for (const auto& [name, value] : inputs) command.emplace_back(name).append("=").append(value);
  return support::run(
      {command, {{"ASAN_OPTIONS", "symbolize=0"}, {"UBSAN_OPTIONS", "symbolize=0"}}});
}

std::string Harness::compile(const std::string& output, const std::vector<std::string>& flags) {
  std::string path = folder_ / output;
  if (fs::exists(path)) return path;
  std::vector<std::string> command = {PLUMBLINE_CLANG,
                                      "-std=c++23",
                                      "-DNDEBUG",
                                      "-D_GLIBCXX_ASSERTIONS",
                                      "-fno-access-control",
                                      "-gline-tables-only",
                                      "-w",
                                      "-Iimpl",
                                      "-Ievidence",
                                      file_,
                                      "-o",
                                      path};
  for (const auto& part : fs::directory_iterator(fs::path(PLUMBLINE_SOURCE) / "impl")) {
    command.push_back("-Iimpl/" + part.path().filename().native() + "/include");
  }
  command.insert(command.end(), flags.begin(), flags.end());
  command.insert(command.end(), planting_.begin(), planting_.end());
  const Ran ran = support::run({command, {}, PLUMBLINE_SOURCE});
  if (!ran.exit.succeeded()) throw std::runtime_error(file_ + " does not compile:\n" + ran.errors);
  return path;
}

std::string describe(const std::vector<prover::Input>& inputs) {
  std::string text;
  for (const auto& [name, value] : inputs) {
    text.append(text.empty() ? "" : ", ").append(name).append(value.empty() ? "" : " = ") += value;
  }
  return text;
}

}  // namespace plumbline::support
