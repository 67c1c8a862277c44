// What wraps every snapshot: a header, the durable part, then the exact part.
#pragma once

#include <string>

#include "base/archive.hpp"
#include "base/checksum.hpp"
#include "throng/snapshot.hpp"

namespace throng {

enum class Subject : std::uint32_t { crowd = 1, map, agent };

/// Every format keeps the first two fields.
struct EnvelopeHeader {
  std::array<char, 4> mark{'T', 'H', 'R', 'N'};
  std::uint32_t format = snapshot_version;
  Subject subject = Subject::crowd;
  std::uint32_t simulation = simulation_version;
  std::uint64_t durable_size = 0;
  std::uint64_t exact_size = 0;
  std::uint64_t checksum = 0;  ///< Of the fields above, and of both parts.
};
static_assert(sizeof(EnvelopeHeader) == 40);

/// Fills in the checksum of bytes that start with a header.
void seal(std::span<std::byte> snapshot);
/// The same, with a sum that has caught up with some of what follows the header.
void seal(std::span<std::byte> snapshot, Checksum& sum);

/// Writes a snapshot with a new writer. Each part is filled by a call with that.
template <class WriteDurable, class WriteExact>
void wrap(Writer& writer, Subject subject, WriteDurable write_durable, WriteExact write_exact) {
  EnvelopeHeader header{.subject = subject};
  writer(header);
  Checksum sum;
  writer.feed(sum);
  write_durable(writer);
  header.durable_size = writer.size() - sizeof header;
  write_exact(writer);
  header.exact_size = writer.size() - sizeof header - header.durable_size;
  const std::span<std::byte> snapshot = writer.finish();
  if (snapshot.empty()) return;
  std::memcpy(snapshot.data(), &header, sizeof header);
  seal(snapshot, sum);
}

template <class WriteDurable, class WriteExact>
std::vector<std::byte> wrap(Subject subject, WriteDurable write_durable, WriteExact write_exact) {
  std::vector<std::byte> bytes;
  Writer writer(bytes);
  wrap(writer, subject, write_durable, write_exact);
  return bytes;
}

/// The parts of a snapshot that is whole.
struct Envelope {
  static Result<Envelope> open(std::span<const std::byte> snapshot, Subject subject);

  /// Whether to take on the exact part. That starts with the fingerprint of the mesh that it was
  /// saved on, which this reads and compares with `fingerprint`.
  RestoreInfo choose_part(const RestoreOptions& options, std::uint64_t fingerprint);

  Reader durable;
  Reader exact;
  std::uint32_t simulation = 0;
};

/// For contents that no release writes, although the checksum holds.
Error corrupt(const char* what);
Error corrupt(const Error& fault);
/// For an exact part that has this fault.
inline RestoreInfo left_out(const Error& fault) {
  return {false, "the exact part was left out, as " + fault.message};
}
/// Fails unless the reader has had exactly its bytes.
Status check_end(const Reader& reader);

}  // namespace throng
