#include "throng/io/output_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <random>
#include <system_error>
#include <utility>

namespace throng::io {

namespace fs = std::filesystem;

namespace {

/// The descriptor that a path such as /dev/stdout or /dev/fd/3 stands for, or -1. A shell may have
/// sent it to a file, which then holds more than this output.
int descriptor_of(const std::string& path) {
  std::error_code ignored;
  if (fs::equivalent(fs::path(path).parent_path(), "/dev/fd", ignored)) {
    const std::string name = fs::path(path).filename().string();
    int descriptor = -1;
    std::from_chars(name.data(), name.data() + name.size(), descriptor);
    return descriptor;
  }
  if (fs::equivalent(path, "/dev/stdout", ignored)) return STDOUT_FILENO;
  return fs::equivalent(path, "/dev/stderr", ignored) ? STDERR_FILENO : -1;
}

}  // namespace

struct OutputFile::Impl {
  Impl() = default;
  Impl(const Impl&) = delete;
  Impl& operator=(const Impl&) = delete;
  ~Impl() { discard(); }

  Status fail(std::error_code fault) {
    if (status) {
      status =
          Error{ErrorCode::file, fmt::format("{}: cannot write it: {}", name, fault.message())};
    }
    return status;
  }
  Status fail_with_errno() { return fail({errno, std::generic_category()}); }

  /// Opens the stream unless it is open.
  Status start() {
    if (closed) return fail(std::make_error_code(std::errc::bad_file_descriptor));
    if (stream != nullptr || !status) return status;
    if (descriptor >= 0) {
      stream = fdopen(dup(descriptor), "wb");
    } else {
      // With "x", a name that another process has taken is never written over.
      stream =
          direct ? std::fopen(name.c_str(), "ab") : std::fopen(temporary.string().c_str(), "wbx");
    }
    if (stream == nullptr) return fail_with_errno();
    owns_temporary = !direct;
    return status;
  }

  void discard() {
    if (stream != nullptr) std::fclose(std::exchange(stream, nullptr));
    std::error_code ignored;
    if (std::exchange(owns_temporary, false)) fs::remove(temporary, ignored);
  }

  /// Makes the temporary file and removes it again, while signals wait. So until there is something
  /// to write, a process that is killed leaves nothing behind.
  Status try_out() {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    Status started = start();
    discard();
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    return started;
  }

  std::string name;
  fs::path target;  ///< With links followed, so that a link stays a link.
  fs::path temporary;
  std::FILE* stream = nullptr;
  int descriptor = -1;
  bool direct = false;
  bool owns_temporary = false;
  bool closed = false;
  Status status;
};

Result<OutputFile> OutputFile::open(const std::string& path) {
  auto file = std::make_unique<Impl>();
  file->name = path;
  std::error_code fault;
  const fs::file_status found = fs::status(path, fault);
  if (fs::is_directory(found) || !fs::path(path).has_filename()) {
    return file->fail(std::make_error_code(std::errc::is_a_directory)).error();
  }
  if (!fs::status_known(found)) return file->fail(fault).error();

  if (fs::is_regular_file(found)) file->descriptor = descriptor_of(path);
  file->direct = fs::is_other(found) || file->descriptor >= 0;
  file->target = path;
  if (fs::is_regular_file(found) && !file->direct) {
    // A rename would replace even a file that its owner has made read-only.
    std::FILE* probe = std::fopen(path.c_str(), "ab");
    if (probe == nullptr) return file->fail_with_errno().error();
    std::fclose(probe);
    file->target = fs::canonical(path, fault);
    if (fault) return file->fail(fault).error();
  }
  file->temporary =
      file->target.parent_path() / fmt::format(".throng-{:08x}.part", std::random_device()());
  if (Status status = file->direct ? file->start() : file->try_out(); !status)
    return status.error();
  return OutputFile(std::move(file));
}

OutputFile::OutputFile(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
OutputFile::~OutputFile() = default;
OutputFile::OutputFile(OutputFile&& other) noexcept = default;
OutputFile& OutputFile::operator=(OutputFile&& other) noexcept = default;

Status OutputFile::write(std::string_view bytes) {
  if (!impl_->start() || bytes.empty()) return impl_->status;
  if (std::fwrite(bytes.data(), 1, bytes.size(), impl_->stream) == bytes.size()) return {};
  return impl_->fail_with_errno();
}

Status OutputFile::close() {
  if (impl_->closed || !impl_->start()) return impl_->status;
  impl_->closed = true;
  if (std::fclose(std::exchange(impl_->stream, nullptr)) == 0) return {};
  return impl_->fail_with_errno();
}

Status OutputFile::commit() {
  if (!close() || !impl_->owns_temporary) return impl_->status;
  std::error_code fault;
  const fs::file_status old = fs::status(impl_->target, fault);
  if (fs::exists(old)) fs::permissions(impl_->temporary, old.permissions(), fault);
  fs::rename(impl_->temporary, impl_->target, fault);
  if (fault) return impl_->fail(fault);
  impl_->owns_temporary = false;
  return {};
}

}  // namespace throng::io
