// The rules that only servers run: who gets a car, and what counts as a goal.
import { defineServer, type Player, type World } from 'fraynet/server';
import { game, type Arena } from './game.ts';
import { lineUp, placeBall, STARTS } from './kick-off.ts';
import { ATTACK, BALL_RADIUS_M, HALF_LENGTH_M, TEAMS } from './pitch.ts';

const MAX_CARS = TEAMS.length * STARTS.length;
const CELEBRATION_TICKS = 3 * game.tickHz;

function begin(world: World<Arena>): void {
  world.spawn('scoreboard');
  placeBall(world.spawn('ball').body);
}

/** Gives a new car the lowest free number in the smaller team. */
function seat(world: World<Arena>, player: Player<Arena>): void {
  const others = [...world.all('player')].filter((car) => car !== player.entity).map((car) => car.seat);
  if (others.length >= MAX_CARS) {
    player.kick(`the arena is full: it holds ${MAX_CARS} cars`);
    return;
  }
  const [blue, orange] = TEAMS.map((name) => others.filter(({ team }) => team === name));
  const [team, mates] = blue.length <= orange.length ? (['blue', blue] as const) : (['orange', orange] as const);
  player.entity.seat.team = team;
  player.entity.seat.number = STARTS.findIndex((_, free) => mates.every(({ number }) => number !== free));
  lineUp(player.entity);
}

/** Only the server says what is a goal: a client may have seen the ball go in, and be wrong. */
function referee(world: World<Arena>): void {
  const [{ score }] = world.all('scoreboard');
  for (const ball of world.all('ball')) {
    const team = TEAMS.find((name) => ball.body.position.z * ATTACK[name] > HALF_LENGTH_M + BALL_RADIUS_M);
    if (!team || ball.play.kickOffTick !== score.kickOffTick) continue;
    score[team]++;
    score.kickOffTick = world.tick + CELEBRATION_TICKS;
    world.emit('goal', ball, { team });
  }
}

export { bots } from './bots.ts';

export default defineServer(game, { onStart: begin, onJoin: seat, systems: [referee] });
