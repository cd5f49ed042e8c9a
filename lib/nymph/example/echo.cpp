// nymph-echo: a whole NymphRPC server, and a client that measures it.

#include <charconv>
#include <deque>
#include <iostream>

#include "lib/nymph/client.h"
#include "lib/nymph/server.h"
#include "lib/os/server_process.h"

namespace {

using nymph::Type;

constexpr std::string_view kUsage =
    "usage: nymph-echo PORT           serve echoUint32 and echoString on 127.0.0.1\n"
    "       nymph-echo PORT --bench   measure the server on that port\n";

void serve(const nymph::Address& address) {
  net::catch_stop_requests();

  const auto echo = [](nymph::Peer&, nymph::Array& arguments) { return std::move(arguments[0]); };
  nymph::Registry methods;
  methods.add({"echoUint32", {Type::kU32}, Type::kU32}, echo);
  methods.add({"echoString", {Type::kString}, Type::kString}, echo);

  std::vector<nymph::Socket> listeners;
  listeners.push_back(nymph::Socket::listen(address));
  std::cout << "listening on " << address.host << ':' << listeners[0].local_port() << std::endl;
  const nymph::Server server(std::move(methods), std::move(listeners));

  net::wait_for_stop_request();
}

// Keeps `depth` calls in flight, and checks every result.
double calls_per_second(nymph::Client& client, std::string_view method,
                        const nymph::Value& argument, int count, std::size_t depth) {
  const auto start = std::chrono::steady_clock::now();
  std::deque<nymph::Client::Ticket> in_flight;
  int sent = 0;
  nymph::Array echoed;
  while (sent < count || !in_flight.empty()) {
    // Send the last result as the next argument. That avoids a copy which no real caller would
    // make.
    for (; sent < count && in_flight.size() < depth; ++sent) {
      echoed.resize(1, argument);
      in_flight.push_back(client.send(method, std::exchange(echoed, {})));
    }
    echoed.clear();
    if (echoed.emplace_back(client.receive(in_flight.front())) != argument) {
      throw std::runtime_error("the echo differs from what was sent");
    }
    in_flight.pop_front();
  }
  return count / std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void bench(const nymph::Address& address) {
  nymph::Client client(address);
  const nymph::Value number = std::uint32_t{7};
  const nymph::Value mebibyte = std::string(1 << 20, 'x');
  std::cout.precision(0);
  std::cout << std::fixed;
  std::cout << "small calls, one at a time: "
            << calls_per_second(client, "echoUint32", number, 20'000, 1) << "/s\n";
  std::cout << "small calls, 128 in flight: "
            << calls_per_second(client, "echoUint32", number, 200'000, 128) << "/s\n";
  std::cout << "1 MiB strings, one at a time: "
            << calls_per_second(client, "echoString", mebibyte, 500, 1) << " MiB/s\n";
}

bool parse_port(std::string_view text, std::uint16_t& port) {
  const auto [end, error] = std::from_chars(text.begin(), text.end(), port);
  return error == std::errc() && end == text.end();
}

}  // namespace

int main(int argc, char** argv) {
  net::reuse_large_buffers();

  const std::vector<std::string_view> words(argv + 1, argv + argc);
  const bool measure = words.size() == 2 && words[1] == "--bench";
  nymph::Address address;
  if ((words.size() != 1 && !measure) || !parse_port(words[0], address.port)) {
    std::cerr << kUsage;
    return 2;
  }
  try {
    measure ? bench(address) : serve(address);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "error: cannot use port " << address.port << ": " << error.what() << '\n';
    return 1;
  }
}
