// Stored records, as releases before and after one that adds a field read them.
#include <gtest/gtest.h>

#include "base/archive.hpp"

namespace throng {
namespace {

struct Earlier {
  static constexpr RecordSize in_format_1{5, 3};
  template <class Visit>
  void fields(Visit& visit) {
    visit(speed, armed);
  }

  float speed = 0;
  bool armed = false;
};

struct Later {
  static constexpr RecordSize in_format_1 = Earlier::in_format_1;
  template <class Visit>
  void fields(Visit& visit) {
    visit(speed, armed, lives);
  }

  float speed = 0;
  bool armed = false;
  std::uint16_t lives = 9;
};

template <class Record>
std::vector<std::byte> stored_before_77(Record record) {
  std::vector<std::byte> bytes;
  Writer writer(bytes);
  writer.value(record);
  writer.value(77);
  writer.finish();
  return bytes;
}

TEST(Record, AFieldThatWasAddedLaterGetsItsDefault) {
  const std::vector<std::byte> bytes = stored_before_77(Earlier{2.5F, true});
  Reader reader(bytes);
  Later read{.lives = 1};
  reader(read);
  EXPECT_EQ(read.speed, 2.5F);
  EXPECT_TRUE(read.armed);
  EXPECT_EQ(read.lives, 9);
  EXPECT_EQ(reader.value<int>(), 77);
  EXPECT_TRUE(reader.ok());
}

TEST(Record, AFieldThatThisReleaseDoesNotKnowIsRefusedRatherThanLost) {
  const std::vector<std::byte> bytes = stored_before_77(Later{});
  Reader reader(bytes);
  reader.value<Earlier>();
  EXPECT_STREQ(reader.fault(), "a record has fields that this release does not know");
}

TEST(Record, ThePaddingOfFormat1IsNotTakenForALaterField) {
  const std::array<std::uint32_t, 3> words{std::bit_cast<std::uint32_t>(2.5F), 1, 77};
  Reader reader(std::as_bytes(std::span(words)), 1);
  const auto read = reader.value<Later>();
  EXPECT_EQ(read.speed, 2.5F);
  EXPECT_TRUE(read.armed);
  EXPECT_EQ(read.lives, 9);
  EXPECT_EQ(reader.value<int>(), 77);
}

TEST(Record, ASizeBeyondTheBytesIsRefused) {
  const std::array<std::uint32_t, 2> words{0xffffffff, 0};
  Reader reader(std::as_bytes(std::span(words)));
  reader.value<Later>();
  EXPECT_STREQ(reader.fault(), Reader::wrong_size);
}

}  // namespace
}  // namespace throng
