add_heddle_unittest(BackendTests BlockTest.cpp QueueTest.cpp SelectionTest.cpp
  LINK HeddleBackends)
