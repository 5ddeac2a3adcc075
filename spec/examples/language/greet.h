#pragma once

inline int greeting(const char* text) { return text[0]; }
