#include "flr-client/ui/graph_view.h"

#include "flr-client/ui/output.h"

namespace flr::client {
namespace {

// Lanes are two columns apart.
char& cell(std::string& line, std::size_t column) {
  line.resize(std::max(line.size(), column + 1), ' ');
  return line[column];
}

std::string lanes_with(const LaneRow& row, char own) {
  std::string line;
  for (const std::size_t lane : row.passing) {
    cell(line, 2 * lane) = '|';
  }
  cell(line, 2 * row.lane) = own;
  return line;
}

void print_links(const LaneRow& row, const std::vector<std::size_t>& others, char slant) {
  if (others.empty()) {
    return;
  }
  std::string line = lanes_with(row, '|');
  for (const std::size_t lane : others) {
    cell(line, 2 * lane - 1) = slant;
  }
  for (std::size_t column = 2 * row.lane; column < 2 * others.back() - 1; ++column) {
    line[column] = line[column] == ' ' ? '-' : line[column];
  }
  say("{}", line);
}

}  // namespace

void print_graph_row(const LaneRow& row, std::string_view text) {
  print_links(row, row.joining, '/');
  say("{} {}", lanes_with(row, '*'), text);
  print_links(row, row.leaving, '\\');
}

}  // namespace flr::client
