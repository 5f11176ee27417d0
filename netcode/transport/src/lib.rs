//! WebRTC links between peers, and the loop that drives a room.
