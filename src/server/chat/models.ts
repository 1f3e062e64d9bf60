// Each saved council is two models: NAME holds a meeting, and NAME:jury a jury.
import { exactly } from "../../connections/lookup.ts";
import type { CouncilView } from "../../contract/council.ts";
import { conveneJury } from "../../engine/jury/convene.ts";
import { conveneMeeting } from "../../engine/meeting/convene.ts";
import type { App } from "../app.ts";
import type { ChatBrief } from "./conversation.ts";
import { ChatFailure } from "./failure.ts";

export interface CouncilModel {
  name: string;
  council: CouncilView;
  jury: boolean;
}

/** Meetings come first, so a council whose own name ends in ":jury" is found by it. */
export async function councilModels({ roster }: App): Promise<CouncilModel[]> {
  const councils = await roster.councils.list();
  return [
    ...councils.map((council) => ({ name: council.name, council, jury: false })),
    ...councils.map((council) => ({ name: `${council.name}:jury`, council, jury: true }))
      .filter(({ name }) => !exactly(councils, name)),
  ];
}

/** By its whole name only: a tool's default model must not match a council by chance. */
export async function findCouncilModel(app: App, name: string): Promise<CouncilModel> {
  const model = exactly(await councilModels(app), name);
  if (model) return model;
  const cause = `No council is called ${JSON.stringify(name.slice(0, 90))}.`;
  const remedy = "/v1/models lists them, and `moot councils save` makes one.";
  throw new ChatFailure(404, "model_not_found", `${cause} ${remedy}`, "model");
}

/** Returns the id of the meeting or jury. */
export async function conveneModel(
  app: App,
  { council: { id: council }, jury }: CouncilModel,
  { brief, files }: ChatBrief,
): Promise<string> {
  const attachments: string[] = [];
  try {
    for (const { name, bytes } of files) {
      attachments.push((await app.attachments.upload(name, bytes)).id);
    }
    if (jury) return (await conveneJury(app, { question: brief, council, attachments })).state.id;
    const settings = { level: "talk" } as const;
    return (await conveneMeeting(app, { brief, council, attachments, settings })).id;
  } catch (error) {
    for (const id of attachments) await app.attachments.discard(id);
    throw error;
  }
}
