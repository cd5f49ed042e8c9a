// The results of a query, and how C++ values map to SQLite's. Database::select() makes them.
//
//   C++                       SQLite
//   integers, bool, enums     INTEGER
//   string, string_view       TEXT, compared and returned byte for byte, UTF-8 or not
//   Blob                      BLOB, only for binding; read one as a string or a string_view
//   a type with bytes()       BLOB; reading it calls the type's static from_bytes()
//   optional<T>               NULL if it is empty. Any other type reads NULL as 0 or as no bytes
//
// Threads: one at a time, like the Database, which must outlive its results.
#pragma once

#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

struct sqlite3_stmt;

namespace flr::sqlite {

// Binds bytes as a BLOB without copying them, so they must outlive the query's results.
struct Blob {
  std::string_view bytes;
};

class Database;

// A running statement. It holds a read snapshot until it is destroyed. Code outside this folder
// sees it only inside a TypedRows, below.
class Rows {
 public:
  Rows(Rows&& other) noexcept
      : database_(other.database_),
        statement_(std::exchange(other.statement_, nullptr)),
        sql_(other.sql_) {}
  ~Rows();

  // Steps to the next row. False at the end.
  bool next();

 private:
  friend class Database;
  friend class Transaction;
  template <typename... Columns>
  friend class TypedRows;
  Rows(Database& database, const char* sql);

  [[nodiscard]] bool is_null(int column) const;
  [[nodiscard]] std::int64_t integer(int column) const;
  [[nodiscard]] std::uint64_t number(int column) const { return integer(column); }
  // Valid until the next step.
  [[nodiscard]] std::string_view view(int column) const;
  [[nodiscard]] std::string text(int column) const { return std::string(view(column)); }

  void require_columns(int count) const;

  template <typename T>
  [[nodiscard]] auto read(int column) const {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      return static_cast<T>(integer(column));
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
      return T(view(column));
    } else if constexpr (requires(T value) { value.has_value(); }) {
      return is_null(column) ? T() : T(read<typename T::value_type>(column));
    } else {
      return T::from_bytes(view(column));
    }
  }

  void bind_integer(int index, std::int64_t value);
  void bind_text(int index, std::string_view text);
  void bind_blob(int index, std::string_view bytes, bool copy);

  template <typename T>
  void bind(int index, const T& value) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      bind_integer(index, static_cast<std::int64_t>(value));
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
      bind_text(index, value);
    } else if constexpr (std::is_same_v<T, Blob>) {
      bind_blob(index, value.bytes, false);
    } else if constexpr (requires { value.has_value(); }) {
      if (value) {
        bind(index, *value);
      }
    } else {
      bind_blob(index, value.bytes(), true);
    }
  }

  Database& database_;
  sqlite3_stmt* statement_ = nullptr;
  const char* sql_;
};

// A running statement whose columns have the types `Columns`. A row is a tuple, to be unpacked into
// named variables, or the value itself if there is only one column:
//
//   for (const auto& [path, size] : database.select<std::string, std::uint64_t>("SELECT ...")) {
//
// Rows are fetched one at a time and can be read only once. A string_view column is valid until the
// next row is fetched or this object is destroyed.
template <typename... Columns>
class TypedRows {
 public:
  using Tuple = std::tuple<Columns...>;
  using Row = std::conditional_t<sizeof...(Columns) == 1, std::tuple_element_t<0, Tuple>, Tuple>;

  class Iterator {
   public:
    explicit Iterator(Rows& rows) : rows_(rows), has_row_(rows.next()) {}
    Row operator*() const { return read_row(rows_, std::index_sequence_for<Columns...>()); }
    void operator++() { has_row_ = rows_.next(); }
    bool operator==(std::default_sentinel_t /*end*/) const { return !has_row_; }

   private:
    Rows& rows_;
    bool has_row_;
  };

  // Throws kFailed if the statement has another number of columns.
  explicit TypedRows(Rows rows) : rows_(std::move(rows)) {
    rows_.require_columns(sizeof...(Columns));
  }

  Iterator begin() { return Iterator(rows_); }
  std::default_sentinel_t end() { return {}; }

  // Fetches one row. Returns nullopt if there are no more, and must not be called again then.
  std::optional<Row> next() {
    const Iterator row = begin();
    return row == end() ? std::nullopt : std::optional<Row>(*row);
  }

  // Fetches all remaining rows.
  std::vector<Row> all() {
    static_assert(!(std::is_same_v<Columns, std::string_view> || ...), "the views would dangle");
    std::vector<Row> rows;
    for (Row row : *this) {
      rows.push_back(std::move(row));
    }
    return rows;
  }

 private:
  template <std::size_t... kPositions>
  static Row read_row(const Rows& rows, std::index_sequence<kPositions...> /*positions*/) {
    return Row(rows.read<Columns>(kPositions)...);
  }

  Rows rows_;
};

}  // namespace flr::sqlite
