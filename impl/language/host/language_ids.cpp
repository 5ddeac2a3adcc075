#include <array>

#include "plumbline/internal/text.h"
#include "plumbline/language_client.h"

namespace plumbline::host {
namespace {

/// Each id's extensions and whole names, between spaces. For most others the id is the extension.
constexpr auto language_ids = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"cpp", " .h .hh .hpp .hxx .h++ .cc .cxx .c++ .ipp .inl .tpp .tcc .cppm .ixx .ino "},
    {"cuda-cpp", " .cu .cuh "},
    {"objective-c", " .m "},
    {"objective-cpp", " .mm "},
    {"csharp", " .cs .csx "},
    {"fsharp", " .fs .fsi .fsx "},
    {"python", " .py .pyi .pyw "},
    {"javascript", " .js .mjs .cjs "},
    {"javascriptreact", " .jsx "},
    {"typescript", " .ts .mts .cts "},
    {"typescriptreact", " .tsx "},
    {"rust", " .rs "},
    {"ruby", " .rb .rake .gemspec gemfile rakefile "},
    {"kotlin", " .kt .kts "},
    {"scala", " .sc .sbt "},
    {"groovy", " .gradle "},
    {"clojure", " .clj .cljs .cljc .edn "},
    {"elixir", " .ex .exs "},
    {"erlang", " .erl .hrl "},
    {"haskell", " .hs .lhs "},
    {"ocaml", " .ml .mli "},
    {"julia", " .jl "},
    {"perl", " .pl .pm "},
    {"php", " .phtml "},
    {"powershell", " .ps1 .psm1 .psd1 "},
    {"shellscript", " .sh .bash .zsh .ksh "},
    {"bat", " .cmd "},
    {"html", " .htm .xhtml "},
    {"xml", " .xsd .svg "},
    {"xsl", " .xslt "},
    {"yaml", " .yml "},
    {"json", " .webmanifest .geojson "},
    {"markdown", " .md .mdown "},
    {"restructuredtext", " .rst "},
    {"latex", " .tex .sty "},
    {"bibtex", " .bib "},
    {"terraform", " .tf "},
    {"graphql", " .gql "},
    {"coffeescript", " .coffee "},
    {"handlebars", " .hbs "},
    {"razor", " .cshtml "},
    {"fortran", " .f .f90 .f95 .f03 .f08 "},
    {"ada", " .adb .ads "},
    {"pascal", " .pas "},
    {"diff", " .patch "},
    {"makefile", " .mk makefile gnumakefile "},
    {"dockerfile", " dockerfile containerfile "},
    {"cmake", " cmakelists.txt "},
    {"gomod", " go.mod "},
    {"gowork", " go.work "},
    {"gosum", " go.sum "},
    {"plaintext", " .txt "},
});

}  // namespace

/// LANGUAGE-22
std::string language_id_of(const std::filesystem::path& file) {
  const std::string extension = text::ascii_lower(file.extension().native());
  for (const std::string& name : {text::ascii_lower(file.filename().native()), extension}) {
    for (const auto& [id, names] : language_ids) {
      if (names.contains(" " + name + " ")) return std::string(id);
    }
  }
  return extension.size() > 1 ? extension.substr(1) : "plaintext";
}

}  // namespace plumbline::host
