// A run of mutants, on a core of statements and a check that is a script.
#pragma once

#include "tree.h"

namespace plumbline::evidence {

inline std::string in_a_function(const std::string& line) {
  return "void f() {\n  " + line + "\n}\n";
}

struct MutantTrial {
  MutantTrial() {
    tree.build_with("true");
    tree.add_strength_check("mutants", "mutants", {"rebuild"}, {"survivors.json"});
    tree.folder.write("source/survivors.json", "[]");
  }

  /// The core has `count` statements to drop. The check leaves `marks`, and does `cases` with the
  /// chosen number.
  Json record_for(int count, const std::string& marks, const std::string& cases,
                  std::vector<std::string> options = {}) {
    std::string lines;
    for (int i = 0; i < count; ++i) lines += "++a" + std::to_string(i) + ";\n  ";
    tree.folder.write("source/impl/demo/core.cpp", in_a_function(lines));
    tree.add("check", "[ -z \"$PLUMBLINE_MARKS\" ] || printf '" + marks +
                          "' 1<>\"$PLUMBLINE_MARKS\"\nno() { account fail 1; exit 1; }\n"
                          "for n in ${PLUMBLINE_MUTANT:-none}; do case $n in " +
                          cases + " esac; done; account pass 1");
    options.insert(options.end(), {"--check", "mutants"});
    const Json record = tree.record_of("mutants", options);
    EXPECT_EQ(support::contents(tree.folder / "source/impl/demo/core.cpp"), in_a_function(lines));
    return record;
  }

  const std::string all_matter = std::string(30, '\3');
  Tree tree;
};

}  // namespace plumbline::evidence
