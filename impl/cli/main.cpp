#include "cli/commands.h"

int main(int argc, char** argv) {
  using namespace plumbline;
  return console::run_program("plumbline", "Plumbline's reference components, on real files.",
                              {argv, argv + argc}, [](console::Command& program) {
                                cli::declare_flow(program);
                                cli::declare_checkpoint(program);
                                cli::declare_lesson(program);
                                cli::declare_language(program);
#ifdef PLUMBLINE_HAS_PROMPTS
                                cli::declare_playground(program);
#endif
                                cli::declare_adapter(program);
                              });
}
