#include "greet.h"

int main() {
  const char* wave = "👋";
  return /* 👋👋 */ wave[0] - greeting(wave);
}
