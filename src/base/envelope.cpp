#include "base/envelope.hpp"

#include "base/check.hpp"

namespace throng {

namespace {

constexpr std::size_t checksum_offset = sizeof(EnvelopeHeader) - sizeof(std::uint64_t);

std::uint64_t checksum_of(std::span<const std::byte> snapshot, Checksum& sum) {
  Hasher hasher;
  hasher.bytes(snapshot.data(), checksum_offset);
  const auto parts = snapshot.subspan(sizeof(EnvelopeHeader));
  if (Reader(snapshot).value<EnvelopeHeader>().format != 1) return sum.finish(parts, hasher.hash());
  hasher.bytes(parts.data(), parts.size());
  return hasher.hash();
}

const char* name_of(Subject subject) {
  switch (subject) {
    case Subject::crowd:
      return "a crowd";
    case Subject::map:
      return "an influence map";
    case Subject::agent:
      return "one agent";
  }
  return "something unknown";
}

Status check_header(const EnvelopeHeader& header, std::span<const std::byte> snapshot) {
  if (header.mark != EnvelopeHeader{}.mark) {
    return fail(ErrorCode::bad_data, "this is not a snapshot of Throng's");
  }
  if (header.format > snapshot_version) {
    return fail(ErrorCode::bad_data,
                "the snapshot has format %u, which is newer than this release's %u", header.format,
                snapshot_version);
  }
  if (snapshot.size() < sizeof header) {
    return fail(ErrorCode::bad_data, "the snapshot is truncated within its header");
  }
  const std::uint64_t size = snapshot.size() - sizeof header;
  if (header.durable_size > size || header.exact_size > size - header.durable_size) {
    return fail(ErrorCode::bad_data, "the snapshot is truncated after %zu bytes", snapshot.size());
  }
  if (header.durable_size + header.exact_size != size) return corrupt("bytes follow its end");
  if (Checksum sum; header.format == 0 || header.checksum != checksum_of(snapshot, sum)) {
    return corrupt("its checksum does not match");
  }
  return {};
}

}  // namespace

void seal(std::span<std::byte> snapshot) {
  Checksum sum;
  seal(snapshot, sum);
}

void seal(std::span<std::byte> snapshot, Checksum& sum) {
  const std::uint64_t checksum = checksum_of(snapshot, sum);
  std::memcpy(snapshot.data() + checksum_offset, &checksum, sizeof checksum);
}

Result<Envelope> Envelope::open(std::span<const std::byte> snapshot, Subject subject) {
  if (snapshot.empty()) return fail(ErrorCode::bad_data, "the snapshot is empty");
  // What a short one lacks keeps its default, so that its faults are named in the same order.
  EnvelopeHeader header;
  Reader(snapshot).bytes(&header, std::min(sizeof header, snapshot.size()));
  if (const Status status = check_header(header, snapshot); !status) return status.error();
  if (header.subject != subject) {
    return fail(ErrorCode::bad_data, "the snapshot holds %s, not %s", name_of(header.subject),
                name_of(subject));
  }
  const auto parts = snapshot.subspan(sizeof header);
  const auto split = static_cast<std::size_t>(header.durable_size);
  return Envelope{Reader(parts.first(split), header.format),
                  Reader(parts.subspan(split), header.format), header.simulation};
}

RestoreInfo Envelope::choose_part(const RestoreOptions& options, std::uint64_t fingerprint) {
  if (!options.exact) return {false, "the exact part was not asked for"};
  if (exact.remaining() == 0) return {false, "the snapshot was saved without its exact part"};
  if (simulation != simulation_version) {
    return {false, "the snapshot is of simulation version " + std::to_string(simulation) +
                       ", and this release has " + std::to_string(simulation_version)};
  }
  std::uint64_t saved = 0;
  exact(saved);
  if (saved == fingerprint) return {true, {}};
  return {false,
          "the mesh has the same polygons, but other flags, areas, heights or settings, or came to "
          "them by other changes of tiles"};
}

Error corrupt(const char* what) {
  return fail(ErrorCode::bad_data, "the snapshot is corrupt: %s", what);
}

Error corrupt(const Error& fault) { return corrupt(fault.message.c_str()); }

Status check_end(const Reader& reader) {
  if (reader.ok() && reader.remaining() == 0) return {};
  return corrupt(reader.ok() ? Reader::wrong_size : reader.fault());
}

}  // namespace throng
