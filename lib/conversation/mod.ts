export { Approvals } from "./approvals.ts";
export { type Claim, Conversation, type Turn } from "./conversation.ts";
export { Dispatcher } from "./dispatcher.ts";
export { eventElement } from "./event.ts";
export { conversationFeed } from "./feed.ts";
export { PageMemory } from "./page_memory.ts";
export { announceSession, liveSessions, statusFile } from "./sessions.ts";
export { stackFrames } from "./stack_frames.ts";
