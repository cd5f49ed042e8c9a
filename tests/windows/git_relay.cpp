// A git.exe for Wine, which has none. It has Linux's git do the work, and passes on its output.
//
// Wine starts a program of Linux without waiting for it or connecting its pipes, so the two speak
// through files in the folder GIT_RELAY.
#include <fcntl.h>
#include <io.h>
#include <process.h>

#include <chrono>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <string>
#include <thread>

int wmain(int count, wchar_t** words) {
  namespace fs = std::filesystem;
  const fs::path folder = fs::path(_wgetenv(L"GIT_RELAY")) / std::to_string(_getpid());
  fs::create_directories(folder);
  _setmode(0, _O_BINARY);
  _setmode(1, _O_BINARY);
  std::ofstream(folder / "input", std::ios::binary) << std::cin.rdbuf();

  std::ofstream request(folder / "words", std::ios::binary);
  for (int i = 1; i < count; ++i) {
    request << fs::path(words[i]).string() << '\0';
  }
  request.close();
  fs::rename(folder / "words", folder / "request");

  while (!fs::exists(folder / "status")) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  int status = 1;
  std::ifstream(folder / "status") >> status;
  std::cout << std::ifstream(folder / "output", std::ios::binary).rdbuf() << std::flush;
  fs::remove_all(folder);
  return status;
}
