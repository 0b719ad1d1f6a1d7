"""From a user's file, frame or table to the step `lines`. Only this package sees the user's column names."""
