// One core's adapter, through which plumbcheck shrinks and replays the cases that a check saves.
#include "wire/adapter.h"

#include <iostream>

#include PLUMBLINE_REFERENCE_HEADER

int main() {
  using namespace plumbline::protocol;
  return serve(adapter_for<PLUMBLINE_REFERENCE>(), std::cin, std::cout) ? 0 : 1;
}
