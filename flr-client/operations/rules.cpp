#include "flr-client/operations/rules.h"

#include <algorithm>
#include <set>

#include "flr-client/migrate/git_attributes.h"
#include "flr-client/workcopy/new_names.h"
#include "flr-client/workcopy/plan.h"
#include "flr-client/workcopy/scan.h"
#include "flr-client/workcopy/team_rules.h"
#include "lib/base/embedded.h"
#include "lib/base/text.h"

namespace flr::client::operations {
namespace {

// The tracked and untracked files of that name, in byte order.
std::vector<std::string> files_named(WorkingCopy& copy, std::string_view name,
                                     const PathSet& paths) {
  std::vector<FileState> files = scan(copy, paths, {.unchanged = true});
  std::erase_if(files, [&](const FileState& file) {
    return base_name(file.path) != name || !file.has_file();
  });
  return paths_in(files);
}

// The rules of the files at `paths`, and of those that lie outside the view.
Attributes read_attributes(WorkingCopy& copy, const std::set<std::string>& paths) {
  Attributes attributes;
  const View view = copy.position().view;
  std::map<std::string, std::string> known;
  for (const auto& [path, text] : copy.index().last_answers.rule_files()) {
    known[path] = text;
    if (base_name(path) == kAttributesFile && !view.contains(path)) {
      attributes.add_file(path, text);
    }
  }
  for (const std::string& path : paths) {
    const std::optional<std::string> text =
        view.contains(path) ? read_rule_file(copy, path) : std::nullopt;
    if (const auto problem = attributes.add_file(path, text.value_or(""))) {
      throw Error(Code::kInvalid, copy.quoted(path) + " cannot be used", *problem,
                  "correct it; the manual describes its lines");
    }
    if (view.contains(path) && text.value_or("") != known[path]) {
      copy.warn(
          fmt::format("{} is not as the branch has it, and it is the committed rules that count",
                      copy.quoted(path)));
    }
  }
  return attributes;
}

bool is_rule(std::string_view line) {
  return !line.empty() && !line.starts_with('#');
}

// Plans to put `lines` at the start of a rule file. Their comments come along only if the file has
// none of their rules yet.
WrittenRules::File plan_lines(WorkingCopy& copy, Plan& plan, const std::string& path,
                              std::vector<std::string> lines) {
  const std::string old_text(without_byte_order_mark(read_rule_file(copy, path).value_or("")));
  std::set<std::string_view> old_lines;
  for (const std::string_view line : typed_lines(old_text)) {
    old_lines.insert(trim(line));
  }
  if (std::erase_if(lines, [&](const std::string& line) {
        return is_rule(line) && old_lines.contains(line);
      }) > 0) {
    std::erase_if(lines, [](const std::string& line) { return !is_rule(line); });
  }
  WrittenRules::File written{path};
  std::ranges::copy_if(lines, std::back_inserter(written.lines), is_rule);
  if (written.lines.empty()) {
    return written;
  }

  check_new_name(copy, copy.position().view, path);
  const std::string added =
      fmt::format("{}\n{}", fmt::join(lines, "\n"), old_text.empty() ? "" : "\n");
  plan.set_bytes(path, Mode::kFile,
                 with_ending(added, usual_ending(old_text).value_or(Ending::kLf)) + old_text);
  Tracked row = plan.before(path).row;
  if (row.conflict) {
    throw Error(Code::kConflict, "cannot add rules", copy.quoted(path) + " is still in conflict",
                {Reason::kStillInConflict, {path}});
  }
  row.present = true;
  plan.set_row(path, row);
  return written;
}

// A pattern that matches this one path. A line cannot hold a line break, so that becomes a '?'.
std::string pattern_of_path(std::string_view path) {
  std::string pattern = "/";
  for (const char byte : path) {
    pattern += is_one_of(byte, "*?[\\") ? "\\" : "";
    pattern += is_one_of(byte, "\r\n") ? '?' : byte;
  }
  return pattern.ends_with(' ') ? pattern.substr(0, pattern.size() - 1) + "[ ]" : pattern;
}

// Names each converted pattern that covers a tracked file which git's would not have.
void warn_of_wider_patterns(WorkingCopy& copy, const WrittenRules::File& file) {
  Attributes attributes;
  attributes.add_file(file.path, fmt::format("{}", fmt::join(file.lines, "\n")));
  const std::string folder(parent_path(file.path));
  const std::vector<std::string> names = enum_names(Attribute()).all();
  std::set<std::string> named;
  for (const RowStamp& row : copy.index().stamps(PathSet({folder}))) {
    copy.observer().throw_if_cancelled();
    for (const std::string& name : names) {
      const AttributeRule* rule = attributes.find(row.path, parse_name<Attribute>(name));
      if (rule != nullptr && !Glob(rule->pattern).matches(path_below(folder, row.path), false) &&
          named.insert(rule->pattern).second) {
        copy.warn(
            fmt::format("{} also covers {}, unlike in git: here a pattern ignores letter "
                        "case, and covers all that is in a folder",
                        quote(rule->pattern), copy.quoted(row.path)));
      }
    }
  }
}

}  // namespace

std::vector<PathAttributes> explain_attributes(const Context& context,
                                               const std::vector<std::string>& paths) {
  WorkingCopy copy(context, WorkingCopy::Use::kRead);
  const std::vector<std::string> checked = copy.checked_paths(paths);
  std::set<std::string> files;
  for (std::string_view folder : checked) {
    while (!folder.empty()) {
      folder = parent_path(folder);
      files.insert(join_path(folder, kAttributesFile));
    }
  }
  const Attributes attributes = read_attributes(copy, files);

  std::vector<PathAttributes> explained;
  for (const std::string& path : checked) {
    PathAttributes& one = explained.emplace_back(PathAttributes{path});
    for (const std::string& name : enum_names(Attribute()).all()) {
      const auto attribute = parse_name<Attribute>(name);
      if (const AttributeRule* rule = attributes.find(path, attribute)) {
        one.rules.emplace_back(attribute, *rule);
      }
    }
  }
  return explained;
}

std::vector<AttributeRule> list_attribute_rules(const Context& context) {
  WorkingCopy copy(context, WorkingCopy::Use::kRead);
  const std::vector<std::string> files = files_named(copy, kAttributesFile, PathSet());
  return read_attributes(copy, {files.begin(), files.end()}).all();
}

WrittenRules convert_attributes_of_git(const Context& context,
                                       const std::vector<std::string>& paths) {
  WorkingCopy copy(context, WorkingCopy::Use::kChange);
  const std::vector<std::string> checked = copy.checked_paths(paths);
  require_known(copy, checked);
  const std::vector<std::string> sources = files_named(copy, kGitAttributesFile, PathSet(checked));
  if (sources.empty()) {
    throw Error(Code::kNotFound, "there is no .gitattributes to convert", "",
                "name the folder that has one, and check it out");
  }
  const std::string root_file(kGitAttributesFile);
  require_in_view(copy, copy.position().view, root_file, "cannot read the macros of");
  const std::string root_text = read_rule_file(copy, root_file).value_or("");

  WrittenRules written;
  Plan plan(copy, "attributes", Plan::Untracked::kOverwrite);
  for (const std::string& source : sources) {
    ConvertedAttributes converted =
        convert_git_attributes(read_rule_file(copy, source).value_or(""), root_text);
    converted.lines.insert(converted.lines.begin(), "# Converted from .gitattributes.");
    written.files.push_back(
        plan_lines(copy, plan, join_path(parent_path(source), kAttributesFile), converted.lines));
    warn_of_wider_patterns(copy, written.files.back());
    for (const auto& [line, text, reason] : converted.left_out) {
      written.left_out.push_back({source, line, text, reason});
    }
  }
  plan.apply(copy.position());
  return written;
}

WrittenRules ignore_paths(const Context& context, const std::vector<std::string>& paths) {
  WorkingCopy copy(context, WorkingCopy::Use::kChange);
  const View view = copy.position().view;
  std::map<std::string, std::vector<std::string>> lines;  // By the file that gets them.
  for (const std::string& path : copy.checked_paths(paths)) {
    if (path.empty() || copy.index().has_rows(path)) {
      throw Error(Code::kInvalid, "cannot ignore " + copy.quoted(path), "it is tracked already",
                  "nothing was changed; choose only files that were never committed");
    }
    std::string_view folder = parent_path(path);
    while (!folder.empty() && view.contains(join_path(parent_path(folder), kIgnoreFiles.back()))) {
      folder = parent_path(folder);
    }
    lines[join_path(folder, kIgnoreFiles.back())].push_back(
        pattern_of_path(path_below(folder, path)));
  }
  WrittenRules written;
  Plan plan(copy, "ignore", Plan::Untracked::kOverwrite);
  for (auto& [file, patterns] : lines) {
    written.files.push_back(plan_lines(copy, plan, file, std::move(patterns)));
  }
  plan.apply(copy.position());
  return written;
}

WrittenRules write_starting_rules(const Context& context, ProjectKind kind,
                                  const std::string& folder) {
  WorkingCopy copy(context, WorkingCopy::Use::kChange);
  const std::string checked = copy.checked_path(folder);
  WrittenRules written;
  Plan plan(copy, "init-rules", Plan::Untracked::kOverwrite);
  for (const std::string_view name : {kIgnoreFiles.back(), kAttributesFile}) {
    const std::vector<std::string_view> lines =
        typed_lines(embedded_files().at(fmt::format("conf/rules/{}{}", name_of(kind), name)));
    written.files.push_back(
        plan_lines(copy, plan, join_path(checked, name), {lines.begin(), lines.end()}));
  }
  plan.apply(copy.position());
  return written;
}

}  // namespace flr::client::operations
