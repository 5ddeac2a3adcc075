// What $PLUMBCHECK_EFFECT runs: it gives an effect's name to `plumbcheck effects`, and waits for
// leave to return. It is a program of its own so that it starts in a millisecond.
#include <cstdio>
#include <cstring>

#include <libgen.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

int main(int argc, char** argv) {
  if (argc != 2 || argv[1][0] == '\0' || std::strlen(argv[1]) > 1024 ||
      std::strchr(argv[1], '\n') != nullptr) {
    std::fputs("usage: \"$PLUMBCHECK_EFFECT\" NAME, with a name of 1 to 1024 bytes on one line\n",
               stderr);
    return 2;
  }
  // The socket is beside the link that this was started by. A socket's whole path may be too long
  // to give.
  const sockaddr_un address{AF_UNIX, "socket"};
  const int runner = ::socket(AF_UNIX, SOCK_SEQPACKET, 0);
  char leave = 0;
  const bool is_done =
      runner >= 0 && ::chdir(::dirname(argv[0])) == 0 &&
      ::connect(runner, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0 &&
      ::send(runner, argv[1], std::strlen(argv[1]), MSG_NOSIGNAL) > 0 &&
      ::read(runner, &leave, 1) == 1;
  if (!is_done) {
    std::fputs("the effect was not made, since its run of plumbcheck effects is over\n", stderr);
  }
  return is_done ? 0 : 1;
}
