// What $PLUMBCHECK_EFFECT runs: it tells `plumbcheck effects` of an effect, and waits for leave to
// return. It is a program of its own so that it starts in a millisecond.
#include <array>
#include <cstdio>
#include <cstring>

#include <libgen.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

namespace {

bool is_a_name(const char* text) {
  return text[0] != '\0' && std::strlen(text) <= 1024 && std::strchr(text, '\n') == nullptr;
}

/// Takes `--option VALUE` or `--option=VALUE` from the words.
bool take(char**& words, const char* option, char*& value) {
  const std::size_t size = std::strlen(option);
  if (value || std::strncmp(*words, option, size) != 0) return false;
  if ((*words)[size] == '=') value = *words++ + size + 1;
  if (!value && (*words)[size] == '\0' && words[1]) {
    value = words[1];
    words += 2;
  }
  return value != nullptr;
}

}  // namespace

/// PROTOCOL-16
int main(int argc, char** argv) {
  char* key = nullptr;
  char* payload = nullptr;
  char** words = argv + (argc < 2 ? argc : 2);
  while (*words && (take(words, "--key", key) || take(words, "--payload", payload))) {
  }
  if (argc < 2 || *words || !is_a_name(argv[1]) || (key ? !is_a_name(key) : payload != nullptr)) {
    std::fputs(
        "usage: \"$PLUMBCHECK_EFFECT\" NAME [--key KEY [--payload TEXT]], with a name and a key of "
        "1 to 1024 bytes on one line\n",
        stderr);
    return 2;
  }
  // The message is the three texts, each with its NUL.
  char nothing = '\0';
  const auto part = [&](char* text) {
    return text ? iovec{text, std::strlen(text) + 1} : iovec{&nothing, 1};
  };
  std::array parts = {part(argv[1]), part(key), part(payload)};
  msghdr message{};
  message.msg_iov = parts.data();
  message.msg_iovlen = parts.size();
  // The socket is beside the link that this was started by. A socket's whole path may be too long
  // to give.
  const sockaddr_un address{AF_UNIX, "socket"};
  const int runner = ::socket(AF_UNIX, SOCK_SEQPACKET, 0);
  char leave = 0;
  const bool is_done =
      runner >= 0 && ::chdir(::dirname(argv[0])) == 0 &&
      ::connect(runner, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0 &&
      ::sendmsg(runner, &message, MSG_NOSIGNAL) > 0 && ::read(runner, &leave, 1) == 1;
  if (!is_done) std::fputs("the effect's call failed; it may or may not have happened\n", stderr);
  return is_done ? 0 : 1;
}
