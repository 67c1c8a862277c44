#include "scene/spelling.hpp"

#include <algorithm>
#include <string>
#include <vector>

namespace throng::io {
namespace {

/// Comparing two names costs the product of their lengths.
constexpr std::size_t max_compared = 64;
constexpr std::size_t letters_per_edit = 4;
constexpr std::size_t shortest_part = 3;

std::string letters_of(std::string_view name) {
  std::string letters;
  for (const char c : name.substr(0, max_compared)) {
    if (c == '_' || c == '-' || c == ' ') continue;
    letters += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
  return letters;
}

/// Counts letters added, dropped or changed, and neighbours swapped: the restricted
/// Damerau-Levenshtein distance, also called optimal string alignment.
std::size_t edit_distance(const std::string& a, const std::string& b) {
  std::vector edits(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t k = 0; k <= b.size(); ++k) {
      if (i == 0 || k == 0) {
        edits[i][k] = i + k;
        continue;
      }
      const std::size_t changed = edits[i - 1][k - 1] + (a[i - 1] == b[k - 1] ? 0 : 1);
      edits[i][k] = std::min({changed, edits[i - 1][k] + 1, edits[i][k - 1] + 1});
      if (i > 1 && k > 1 && a[i - 1] == b[k - 2] && a[i - 2] == b[k - 1]) {
        edits[i][k] = std::min(edits[i][k], edits[i - 2][k - 2] + 1);
      }
    }
  }
  return edits.back().back();
}

}  // namespace

std::string_view misspelt_name(std::string_view typed, std::span<const std::string_view> names) {
  const std::string letters = letters_of(typed);
  std::size_t fewest = std::max<std::size_t>(letters.size() / letters_per_edit, 1) + 1;
  std::string_view best;
  for (const std::string_view name : names) {
    const std::size_t edits = edit_distance(letters, letters_of(name));
    if (edits >= fewest) continue;
    fewest = edits;
    best = name;
  }
  return best;
}

std::string_view suggest_name(std::string_view typed, std::span<const std::string_view> names) {
  const std::string_view misspelt = misspelt_name(typed, names);
  const std::string letters = letters_of(typed);
  if (!misspelt.empty() || letters.size() < shortest_part) return misspelt;
  const auto found = std::ranges::find_if(names, [&](std::string_view name) {
    return letters_of(name).find(letters) != std::string::npos;
  });
  return found != names.end() ? *found : std::string_view();
}

}  // namespace throng::io
