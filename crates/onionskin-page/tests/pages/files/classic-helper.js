self.helped = true;
