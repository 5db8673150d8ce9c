add_heddle_unittest(DriverTests TargetsTest.cpp LINK HeddleDriver)
