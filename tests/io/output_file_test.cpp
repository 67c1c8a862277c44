#include "throng/io/output_file.hpp"

#include "io/scratch.hpp"

namespace throng::test {
namespace {

namespace fs = std::filesystem;
using io::OutputFile;

TEST(OutputFile, ReplacesAFileOnlyWhenCommitted) {
  const Scratch scratch;
  OutputFile file = OutputFile::open(scratch.write("a", "old")).value();
  ASSERT_TRUE(file.write("new").ok() && file.close().ok());
  EXPECT_EQ(scratch.read("a"), "old");
  EXPECT_TRUE(file.commit().ok());
  EXPECT_EQ(scratch.read("a"), "new");
  EXPECT_EQ(scratch.names().size(), 1U);
  EXPECT_FALSE(file.write("more").ok());
}

TEST(OutputFile, LeavesNothingWhenAbandoned) {
  const Scratch scratch;
  EXPECT_TRUE(OutputFile::open(scratch.path("a"))->write("half").ok());
  EXPECT_TRUE(scratch.names().empty());
}

TEST(OutputFile, KeepsALinkAndTheFilesPermissions) {
  const Scratch scratch;
  const fs::perms mine = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(scratch.write("a", "old"), mine);
  fs::create_symlink("a", scratch.path("link"));
  OutputFile file = OutputFile::open(scratch.path("link")).value();
  ASSERT_TRUE(file.write("new").ok() && file.commit().ok());
  EXPECT_EQ(scratch.read("a"), "new");
  EXPECT_TRUE(fs::is_symlink(scratch.path("link")));
  EXPECT_EQ(fs::status(scratch.path("a")).permissions(), mine);
}

TEST(OutputFile, FailsAtOnceWhereItCouldNotWrite) {
  const Scratch scratch;
  EXPECT_TRUE(refused(OutputFile::open(scratch.path("gone/a")), "gone/a: cannot write it"));
  EXPECT_TRUE(refused(OutputFile::open(scratch.path(".")), "cannot write it"));
  EXPECT_TRUE(refused(OutputFile::open(scratch.path(std::string(999, 'a'))), "cannot write it"));
}

}  // namespace
}  // namespace throng::test
